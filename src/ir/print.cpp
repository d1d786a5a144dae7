#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "ir/program.hpp"

namespace shoal::ir {
namespace {

class Printer {
public:
    explicit Printer(const Program& program) : program_(program) {}

    std::string print(const Block& block, int depth) {
        const std::string indent(static_cast<std::size_t>(2 * depth), ' ');
        std::string text;
        for (const Inst& inst : block) {
            text += indent + line(inst) + '\n';
            text += print(inst.body, depth + 1);
            if (!inst.otherwise.empty()) text += indent + "otherwise\n" + print(inst.otherwise, depth + 1);
        }
        return text;
    }

private:
    std::string line(const Inst& inst) {
        constexpr auto sources = std::to_array<std::string_view>({"range", "table", "box", "ways", "list"});
        constexpr auto modes = std::to_array<std::string_view>({"in-turn", "together", "survey"});
        std::string text = inst.results.empty() ? "" : names(inst.results) + " = ";
        text += name_of(inst.op);
        if (inst.op == Op::each) text += fmt::format(" {}", sources[static_cast<int>(inst.source)]);
        if (inst.op == Op::ask) text += fmt::format(" {}", modes[static_cast<int>(inst.mode)]);
        if (inst.frozen) text += " frozen";
        if (inst.table != none) text += " " + program_.tables[inst.table].name;
        if (inst.field != none) text += "." + program_.fields[inst.field].name;
        if (inst.index != none) text += fmt::format(" #{}", inst.index);
        return inst.args.empty() ? text : text + " " + names(inst.args);
    }

    std::string names(const Regs& regs) {
        std::string text;
        for (const Reg reg : regs) text += (text.empty() ? "" : ", ") + name(reg);
        return text;
    }

    std::string name(Reg reg) {
        const RegInfo& info = program_.info(reg);
        if (!info.constant) return fmt::format("%{}", numbers_.emplace(reg, numbers_.size()).first->second);
        if (info.type == Type::number) return number_text(number_of(*info.constant));
        return std::to_string(static_cast<std::int64_t>(*info.constant));
    }

    const Program& program_;
    std::map<Reg, std::size_t> numbers_;
};

}  // namespace

std::string_view name_of(Section section) {
    constexpr auto names = std::to_array<std::string_view>(
        {"world", "setup", "step", "monitors", "stop when", "brush", "view", "newcomers"});
    return names[static_cast<int>(section)];
}

std::string to_text(const Program& program, const Block& block) {
    return Printer(program).print(block, 0);
}

}  // namespace shoal::ir
