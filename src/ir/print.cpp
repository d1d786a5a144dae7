#include "ir/print.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/text.hpp"

namespace shoal::ir {
namespace {

template <class Enum>
std::string name_in(const std::vector<std::string_view>& names, Enum value) {
    return std::string(names.at(static_cast<std::size_t>(value)));
}

std::string type_text(const Program& program, Type type, TableId table) {
    return table.exists() ? program[table].name : std::string(name_of(type));
}

class Printer {
public:
    Printer(const Program& program, const Registers& regs, const PrintOptions& options)
        : program_(program), regs_(regs), options_(options) {}

    void print(const Block& block, std::size_t depth) {
        const std::string indent(2 * depth, ' ');
        for (const Inst& inst : block) {
            text_ += indent + line(inst) + '\n';
            print(inst.body, depth + 1);
            if (inst.otherwise.empty()) continue;
            text_ += indent + "otherwise\n";
            print(inst.otherwise, depth + 1);
        }
    }

    void print_parameters(const Regs& parameters) { text_ += "given " + definitions(parameters) + '\n'; }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string line(const Inst& inst) {
        std::string text = inst.results.empty() ? "" : definitions(inst.results) + " = ";
        text += name_of(inst.op);
        if (!inst.args.empty()) text += " " + show(inst.args, ", ");
        for_each_attribute(inst, [&]<class T>(Attribute, std::string_view name, const T& value) {
            text += fmt::format(" {}", name);
            if constexpr (!std::is_same_v<T, bool>) text += "=" + show(value);
        });
        const int source_line = inst.where.line;
        if (options_.lines && source_line != 0 && std::exchange(last_line_, source_line) != source_line)
            text += fmt::format("  ; line {}", source_line);
        return text;
    }

    std::string definitions(const Regs& results) {
        std::string text;
        for (const Reg reg : results) {
            text += (text.empty() ? "" : ", ") + show(reg);
            text += ": " + type_text(program_, regs_[reg].type, regs_[reg].table);
        }
        return text;
    }

    // A top-level register is written with @, and any other with %.
    std::string show(Reg reg) {
        const RegInfo& info = regs_[reg];
        if (!info.constant)
            return fmt::format("{}{}", info.top_level ? '@' : '%', number_for(reg, registers_));
        const auto integer = static_cast<std::int64_t>(*info.constant);
        if (info.type == Type::number) return number_text(number_of(*info.constant));
        if (info.type == Type::boolean) return integer != 0 ? "true" : "false";
        if (info.table.exists() && integer == nobody) return "nobody";
        return fmt::format("{}{}", integer, info.type == Type::byte ? 'b' : 'i');
    }

    template <class SomeId>
    static std::size_t number_for(SomeId id, std::map<SomeId, std::size_t>& numbers) {
        return numbers.emplace(id, numbers.size()).first->second;
    }

    template <class T>
    std::string show(const std::vector<T>& items, std::string_view separator = ",") {
        std::string text;
        for (const T& item : items) text += std::string(text.empty() ? "" : separator) + show(item);
        return text;
    }

    template <class Tag>
    static std::string show(Id<Tag> id) {
        return std::to_string(id.index());
    }

    static std::string show(int value) { return std::to_string(value); }
    static std::string show(std::string_view name) { return std::string(name); }
    static std::string show(Mode mode) { return name_in({"", "in_turn", "together", "reduce"}, mode); }
    static std::string show(Reduction kind) { return name_in({"", "count", "sum", "min", "max"}, kind); }
    static std::string show(Sharing who) { return name_in({"", "asker", "all_askers", "group"}, who); }
    static std::string show(Protection kind) { return name_in({"", "logged", "copied"}, kind); }
    std::string show(TextId text) { return '"' + program_.texts[text] + '"'; }
    static std::string show(Sides sides) {
        return !sides.otherwise ? "body" : sides.body ? "both" : "otherwise";
    }
    std::string show(TableId table) { return program_[table].name; }
    std::string show(FieldId field) { return program_[field].name; }
    std::string show(LabelId label) { return std::to_string(number_for(label, labels_)); }
    std::string show(ListId list) {
        return fmt::format("{}{}", program_[list].top_level ? "@" : "", list.index());
    }

    std::string show(AdjacencyId id) {
        const Adjacency& adjacency = program_[id];
        return fmt::format("{}({} {} {})", id.index(), show(adjacency.owner),
                           name_in({"to", "from", "with"}, adjacency.way), show(adjacency.other));
    }

    // A grid's need is spelt out where it is first named.
    std::string show(GridId grid) {
        if (!grids_.insert(grid).second) return std::to_string(grid.index());
        const GridNeed& need = program_[grid];
        const std::string radius = need.radius.exists() ? " radius " + show(need.radius) : "";
        return fmt::format("{}({}{}{})", grid.index(), show(need.table), radius,
                           need.by_patch ? " by_patch" : "");
    }

    std::string show(InputId input) {
        if (const int size = input.index() - program_.input_for(SizeId(0)).index(); size >= 0)
            return fmt::format("size.{}", size);
        if (input >= Input::first_param)
            return program_.declarations.params[input.index() - Input::first_param.index()].name;
        if (input >= Input::tick) {
            return name_in({"tick", "root_key", "newcomers_table", "newcomers_count", "button"},
                           input.index() - Input::tick.index());
        }
        return name_in({"min", "max", "lo", "hi", "pointer"}, input.index() / 3) + '.' +
               "xyz"[input.index() % 3];
    }

    static std::string show(Directions directions) {
        std::vector<std::string_view> names;
        for (std::size_t n = 0; n < patch_directions.size(); ++n) {
            if (directions.has(n)) names.push_back(patch_directions[n].name);
        }
        return directions == all_directions ? "all" : fmt::format("{}", fmt::join(names, ","));
    }

    std::string show(const Access& access) {
        std::string region =
            name_in({"engine", "environment", "column", "items", "tally", "shared"}, access.region);
        if (access.field.exists()) region += " " + show(access.field);
        return fmt::format("({} {}n+{} {}{})",
                           name_in({"", "u8", "i8", "u32", "i32", "i64", "f64", "pointer"}, access.format),
                           access.stride, access.offset, region, access.is_masked ? " masked" : "");
    }

    const Program& program_;
    const Registers& regs_;
    PrintOptions options_;
    std::map<Reg, std::size_t> registers_;
    std::map<LabelId, std::size_t> labels_;
    std::set<GridId> grids_;
    int last_line_ = 0;
    std::string text_;
};

}  // namespace

std::string_view name_of(Type type) {
    constexpr auto names =
        std::to_array<std::string_view>({"boolean", "byte", "integer", "number", "address"});
    return names[static_cast<int>(type)];
}

std::string to_text(const Program& program, const Registers& regs, const Block& block,
                    const PrintOptions& options, const Regs& parameters) {
    Printer printer(program, regs, options);
    if (!parameters.empty()) printer.print_parameters(parameters);
    printer.print(block, 0);
    return printer.text();
}

std::string tables_to_text(const Program& program) {
    std::string text;
    for (const Table& table : program.tables) {
        text += fmt::format("table {} kind={}\n", table.name,
                            name_in({"memory", "patches", "breed", "links", "zones"}, table.kind));
        for (const FieldId id : table.fields) {
            const Field& field = program[id];
            text += fmt::format("  {}: {}{}{}\n", field.name, type_text(program, field.type, field.target),
                                field.scratch ? " scratch" : "", field.written ? " written" : "");
        }
    }
    return text;
}

}  // namespace shoal::ir
