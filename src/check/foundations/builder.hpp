// Shorthand for the instructions that most parts write. It adds no state to the code writer's.
#pragma once

#include <cmath>
#include <functional>
#include <limits>

#include "check/foundations/code_writer.hpp"

namespace shoal::check {

class Builder : public CodeWriter {
public:
    using CodeWriter::CodeWriter;

    Reg integer(std::int64_t value) { return constant(ir::Type::integer, value); }
    Reg enum_value(int value) { return constant(ir::Type::byte, value); }
    Reg nobody(TableId table) { return constant(ir::Type::integer, ir::nobody, table); }
    Reg missing() { return number(std::nan("")); }
    Reg infinity() { return number(std::numeric_limits<double>::infinity()); }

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
    Reg is_someone(Reg agent) { return invert(equal(agent, nobody(info(agent).table))); }
    Reg is_finite(Reg value);
    Reg to_number(Reg integer) { return op(Op::to_number, {integer}); }

    // What a field of that type starts as. It must be no list.
    Regs zeros_of(const Type& type, int dimensions);

    Reg declare(Reg first);
    Regs declare(const Regs& firsts);
    Reg read(Reg variable);
    Regs read(const Regs& variables);
    void assign(Reg variable, Reg value) { emit({.op = Op::assign, .args = {variable, value}}); }
    void assign(const Regs& variables, const Regs& values);
    void accumulate(Reg variable, Reg value) { emit({.op = Op::accumulate, .args = {variable, value}}); }

    // Both sides are checked, even if the condition is a constant.
    void branch(Reg condition, const Action& then, const Action& otherwise = {});
    // For what seldom happens. `shoal explain` takes no pass over a set in it for one over all pairs.
    void unlikely_branch(Reg condition, const Action& then) {
        emit({.op = Op::branch, .args = {condition}, .unlikely = true, .body = nested(then)});
    }
    void repeat(Reg count, const std::function<void(Reg number, Reg integer)>& body);
    // `is_long` if the count is no list's length, so that the loop must be able to stop for the user.
    void for_places(Reg count, const std::function<void(Reg place)>& body, bool is_long = false);

    // Puts the code in a scope with that label, if it ever leaves one.
    void scope(ir::LabelId label, const Action& write);
    void leave(ir::LabelId label) { emit({.op = Op::leave, .label = label}); }
    void break_loop() { emit({.op = Op::break_loop}); }
};

}  // namespace shoal::check
