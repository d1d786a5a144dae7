// Writes core IR. It folds constants, and moves what depends on params alone to the top of the section.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "ir/program.hpp"

namespace shoal::check {

using ir::FieldId;
using ir::Inst;
using ir::ListId;
using ir::Op;
using ir::Reg;
using ir::Regs;
using ir::TableId;

// No axis, or no enum value.
inline constexpr int none = -1;

using Action = std::function<void()>;

// Gives a variable back its value when the guard ends, however it ends.
template <class T>
class Restore {
public:
    explicit Restore(T& variable) : variable_(variable), saved_(variable) {}
    Restore(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    ~Restore() { variable_ = std::move(saved_); }
    Restore(const Restore&) = delete;
    Restore& operator=(const Restore&) = delete;

private:
    T& variable_;
    T saved_;
};

// A model that has grown past a limit, so that checking cannot go on.
struct TooLarge {
    Problem problem;
};

class Builder {
public:
    explicit Builder(ir::Program& program) : program_(program) {}

    Location where;  // given to each instruction

    ir::Block section(const Action& write);
    ir::Block nested(const Action& write);

    // Code that will stand at the top level of the section, wherever the builder is now.
    ir::Block outside_blocks(const Action& write);

    // Writes the body of a stage, which collects the grids that its queries need.
    void enclose(Inst& holder, const Action& write);
    [[nodiscard]] bool at_top() const { return grids_ == nullptr; }
    ir::GridId grid(ir::GridNeed need);

    void add(Inst inst);
    void append(ir::Block block);
    Reg fresh(ir::Type type, TableId table = {});
    Reg add_with_result(Inst inst, ir::Type type, TableId table = {});
    [[nodiscard]] ir::Block& current() { return *block_; }

    // Counts one operation against the model's limit.
    void spend();

    Reg constant(ir::Type type, ir::Word value, TableId table = {});
    Reg number(double value) { return constant(ir::Type::number, ir::word_of(value)); }
    Reg boolean(bool value) { return constant(ir::Type::boolean, value ? 1 : 0); }
    Reg integer(std::int64_t value) { return constant(ir::Type::integer, value); }
    Reg nobody(TableId table) { return constant(ir::Type::integer, ir::nobody, table); }
    Reg zero_like(Reg reg);
    Reg input(ir::InputId input, ir::Type type = ir::Type::number);
    [[nodiscard]] bool is(Reg reg, bool value) const { return program_[reg].constant == ir::Word{value}; }

    // A pure operation with one result.
    Reg op(Op op, const Regs& args);
    Reg add(Reg a, Reg b) { return op(Op::add, {a, b}); }
    Reg subtract(Reg a, Reg b) { return op(Op::subtract, {a, b}); }
    Reg multiply(Reg a, Reg b) { return op(Op::multiply, {a, b}); }
    Reg less(Reg a, Reg b) { return op(Op::less, {a, b}); }
    Reg at_most(Reg a, Reg b) { return op(Op::less_equal, {a, b}); }
    Reg equal(Reg a, Reg b) { return op(Op::equal, {a, b}); }
    Reg both(Reg a, Reg b) { return op(Op::both, {a, b}); }
    Reg either(Reg a, Reg b) { return op(Op::either, {a, b}); }
    Reg invert(Reg a) { return op(Op::invert, {a}); }
    Reg select(Reg condition, Reg a, Reg b) { return op(Op::select, {condition, a, b}); }
    Reg is_someone(Reg agent) { return invert(equal(agent, nobody(program_[agent].table))); }
    Reg is_finite(Reg value);
    Reg round(Reg value);

    Reg declare(Reg first);
    void assign(Reg variable, Reg value) { add({.op = Op::assign, .args = {variable, value}}); }
    void accumulate(Reg variable, Reg value) { add({.op = Op::accumulate, .args = {variable, value}}); }
    Reg read(Reg variable);
    Regs declare(const Regs& firsts);
    Regs read(const Regs& variables);

    void branch(Reg condition, const Action& then, const Action& otherwise = {});
    void repeat(Reg count, const std::function<void(Reg number, Reg integer)>& body);
    void break_loop() { add({.op = Op::break_loop}); }
    ListId new_list();

private:
    [[nodiscard]] std::optional<Reg> folded(Op op, const Regs& args);
    [[nodiscard]] bool is_steady(Reg reg) const { return program_[reg].constant || steady_.contains(reg); }
    Reg add_steady(Inst inst, ir::RegInfo info);

    ir::Program& program_;
    ir::Block* block_ = nullptr;
    std::vector<ir::GridId>* grids_ = nullptr;
    ir::Block prologue_;
    std::set<Reg> steady_;
    std::map<std::tuple<Op, ir::InputId, Regs>, Reg> known_steady_;
    std::map<std::tuple<ir::Type, ir::Word, TableId>, Reg> constants_;
    int spent_ = 0;
};

}  // namespace shoal::check
