// Appends checked IR to the current block. It folds constants, and hoists invariants to the section's top.
// An invariant is an input, such as a param, or a pure operation on constants and other invariants.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "check/foundations/limits.hpp"
#include "check/foundations/values.hpp"

namespace shoal::check {

class CodeWriter {
public:
    CodeWriter(ir::Program& program, Limits& limits) : program_(program), limits_(limits) {}

    Location where;  // given to each instruction

    // Each of these returns the code that `write` emits.
    ir::Block section(const Action& write);
    ir::Block nested(const Action& write);
    ir::Block top_level_code(const Action& write);  // to stand outside any stage, even if this is in one

    // Writes the body of an `ask` or a `serial`, and lists on it the grids that its queries need.
    void stage_body(Inst& stage, const Action& write);
    [[nodiscard]] bool at_top_level() const { return grids_ == nullptr; }
    ir::GridId grid(ir::GridNeed need);

    void emit(Inst inst);
    Reg emit_value(Inst inst, ir::Type type, TableId table = {});
    void append(ir::Block block);
    [[nodiscard]] const ir::Block& current() const { return *block_; }

    Reg fresh(ir::Type type, TableId table = {});
    ListId new_list();
    Reg constant(ir::Type type, ir::Word value, TableId table = {});
    Reg number(double value) { return constant(ir::Type::number, ir::word_of(value)); }
    Reg boolean(bool value) { return constant(ir::Type::boolean, value ? 1 : 0); }
    Reg input(ir::InputId input, ir::Type type = ir::Type::number);

    // Whether a register is that constant. A zero of any type counts as false.
    [[nodiscard]] bool is(Reg reg, bool value) const { return info(reg).constant == ir::Word{value}; }
    [[nodiscard]] ir::RegInfo info(Reg reg) const { return program_[reg]; }

    // A pure operation with one result.
    Reg op(Op op, const Regs& args);

    // Some numbers are known to be whole, such as a loop's counter, and then need no test to be a place.
    void note_whole(Reg number, Reg integer) { wholes_[number] = {integer, 0}; }
    std::optional<Reg> as_integer(Reg number);

private:
    // An integer plus a constant.
    struct Whole {
        Reg base;
        std::int64_t offset;
    };

    [[nodiscard]] std::optional<std::int64_t> small_whole(Reg number) const;
    void follow_whole(Op op, const Regs& args, Reg result);
    [[nodiscard]] std::optional<Reg> folded(Op op, const Regs& args);
    [[nodiscard]] bool is_invariant(Reg reg) const { return info(reg).constant || invariants_.contains(reg); }
    Reg emit_invariant(Inst inst, ir::RegInfo result);

    ir::Program& program_;
    Limits& limits_;
    ir::Block* block_ = nullptr;
    std::vector<ir::GridId>* grids_ = nullptr;  // of the enclosing stage
    ir::Block prologue_;                        // defines the section's invariants
    std::set<Reg> invariants_;
    std::map<Reg, Whole> wholes_;
    std::map<std::tuple<Op, ir::InputId, Regs>, Reg> invariant_by_definition_;
    std::map<std::tuple<ir::Type, ir::Word, TableId>, Reg> constants_;
};

}  // namespace shoal::check
