#include "ir/signature.hpp"

#include <fmt/format.h>

#include "ir/print.hpp"

namespace shoal::ir {
namespace {

using MaybeFault = std::optional<std::string>;

// Whether an attribute names something that the program has.
template <class T>
bool is_declared(const Program& program, const T& value) {
    if constexpr (std::is_same_v<T, TableId>) return program.tables.contains(value);
    if constexpr (std::is_same_v<T, FieldId>) return program.fields.contains(value);
    if constexpr (std::is_same_v<T, ListId>) return program.lists.contains(value);
    if constexpr (std::is_same_v<T, GridId>) return program.grids.contains(value);
    if constexpr (std::is_same_v<T, AdjacencyId>) return program.adjacencies.contains(value);
    if constexpr (std::is_same_v<T, FaultId>) return program.faults.contains(value);
    if constexpr (std::is_same_v<T, TextId>) return program.texts.contains(value);
    if constexpr (std::is_same_v<T, OutputId>) return value.index() < program.outputs;
    if constexpr (std::is_same_v<T, DeferralId>) return value.index() < program.deferrals;
    if constexpr (std::ranges::range<T>)
        return std::ranges::all_of(value, [&](const auto& item) { return is_declared(program, item); });
    return true;
}

MaybeFault attribute_fault(const Program& program, const Inst& inst) {
    const OpInfo& info = info_of(inst.op);
    MaybeFault fault;
    EnumSet<Attribute> present;
    const auto note = [&](Attribute attribute, std::string_view name, const auto& value) {
        present = present | attribute;
        if (!info.allows(attribute)) fault = fmt::format("it takes no `{}`", name);
        if (!is_declared(program, value)) fault = fmt::format("its `{}` does not exist", name);
    };
    for_each_attribute(inst, note);
    if (!inst.body.empty()) note(Attribute::body, "body", true);
    if (!inst.otherwise.empty()) note(Attribute::otherwise, "otherwise", true);
    if (fault) return fault;
    if ((present | info.required) != present) return "it lacks an attribute that it needs";

    const auto is_elsewhere = [&](FieldId field) {
        const bool is_of_one_table = inst.tables.size() == 1;
        return field.exists() && program[field].table != (is_of_one_table ? inst.tables.front() : inst.table);
    };
    if (is_elsewhere(inst.field) || is_elsewhere(inst.mark) || std::ranges::any_of(inst.fields, is_elsewhere))
        return "it names a field of another table";
    if (inst.has(Effect::on_items) &&
        (inst.field.exists() == inst.list.exists() || !program.items_of(inst).exist()))
        return "it must name one field or one list, which has items";
    if (inst.grid.exists() && program[inst.grid].table != inst.table) return "its grid is of another table";
    return std::nullopt;
}

// Reads the registers of one side of an instruction against that side's operands.
class OperandMatcher {
public:
    OperandMatcher(const Program& program, const Registers& regs, const Inst& inst)
        : program_(program), regs_(regs), inst_(inst) {}

    MaybeFault match(const Operands& operands, const Regs& given, std::string_view side) {
        given_ = given;
        side_ = side;
        next_ = 0;
        for (const Operand operand : operands.all()) match(operand);
        if (!fault_ && next_ != given.size())
            fault_ = fmt::format("it needs {} {}s, and has {}", next_, side, given.size());
        return fault_;
    }

private:
    void match(Operand operand) {
        switch (operand) {
            case Operand::number: return expect(Type::number);
            case Operand::integer: return expect(Type::integer);
            case Operand::boolean: return expect(Type::boolean);
            case Operand::address: return expect(Type::address);
            case Operand::whole: return expect(next_type() == Type::byte ? Type::byte : Type::integer);
            case Operand::anything: return expect(next_type());
            case Operand::same:
            case Operand::variable: return expect_same(next_type());
            case Operand::numeric: {
                const bool is_whole = next_type() == Type::integer || next_type() == Type::byte;
                if (!is_whole && next_type() != Type::number) return expect(Type::number);
                return expect_same(next_type());
            }
            case Operand::agent: return expect(Type::integer, inst_.table);
            case Operand::patch: return expect(Type::integer, patch_table);
            case Operand::field_value: return expect_value_of(inst_.field);
            case Operand::point:
            case Operand::axis_flags:
                for (int a = 0; a < program_.dimensions(); ++a)
                    expect(operand == Operand::point ? Type::number : Type::boolean);
                return;
            case Operand::agent_of_each_table:
                for (const TableId table : inst_.tables) expect(Type::integer, table);
                return;
            case Operand::field_values:
                for (const FieldId field : inst_.fields) expect_value_of(field);
                return;
            case Operand::numbers:
            case Operand::values:
                while (next_ < given_.size())
                    expect(operand == Operand::numbers ? Type::number : next_type());
                return;
        }
    }

    [[nodiscard]] Type next_type() const {
        return next_ < given_.size() ? regs_[given_[next_]].type : Type::number;
    }

    void expect_same(Type found) {
        same_ = same_.value_or(found);
        expect(*same_);
    }

    void expect_value_of(FieldId field) { expect(program_[field].type, program_[field].target); }

    void expect(Type type, TableId table = {}) {
        if (next_++ >= given_.size() || fault_) return;
        const RegInfo& info = regs_[given_[next_ - 1]];
        // The one row of the memory is the plain constant 0.
        const bool table_fits = !table.exists() || info.table == table || table == memory_table;
        if (info.type == type && table_fits) return;
        fault_ = fmt::format("{} {} must be of type {}", side_, next_,
                             table.exists() ? program_[table].name : name_of(type));
    }

    const Program& program_;
    const Registers& regs_;
    const Inst& inst_;
    std::span<const Reg> given_;
    std::string_view side_;
    std::size_t next_ = 0;
    std::optional<Type> same_;
    MaybeFault fault_;
};

}  // namespace

std::optional<Type> fixed_result_type(Op op) {
    switch (info_of(op).results.all().front()) {
        case Operand::number: return Type::number;
        case Operand::integer: return Type::integer;
        case Operand::boolean: return Type::boolean;
        default: return std::nullopt;
    }
}

std::optional<std::string> signature_fault(const Program& program, const Registers& regs, const Inst& inst) {
    const auto exists = [&](Reg reg) { return regs.contains(reg); };
    if (!std::ranges::all_of(inst.args, exists) || !std::ranges::all_of(inst.results, exists))
        return "it names a register that does not exist";
    if (MaybeFault fault = attribute_fault(program, inst)) return fault;
    OperandMatcher matcher(program, regs, inst);
    if (MaybeFault fault = matcher.match(info_of(inst.op).args, inst.args, "argument")) return fault;
    return matcher.match(info_of(inst.op).results, inst.results, "result");
}

}  // namespace shoal::ir
