#include "check/statements/control_flow.hpp"

#include <algorithm>

namespace shoal::check {

void ControlFlow::where(const Statement& statement) {
    // The blocks are checked even if the condition has an error.
    Reg test = b_.boolean(false);
    diagnostics_.attempt([&] { test = operands_.condition(statement.args[0]); });
    const auto then = [&] { block_lowering_.block(statement.body); };
    const auto otherwise = [&] { block_lowering_.block(statement.otherwise); };
    if (scope_->in_prelude() && b_.info(test).constant) return b_.is(test, true) ? then() : otherwise();
    b_.branch(test, then, otherwise);
}

void ControlFlow::loop(const Statement& statement) {
    statement.kind == Statement::Kind::repeat ? repeat_loop(statement) : while_loop(statement);
}

void ControlFlow::repeat_loop(const Statement& statement) {
    const auto bound = [&](const Expr& expr) {
        return b_.op(Op::floor, {operands_.number(expr, "a bound of `repeat`")});
    };
    const bool has_counter = statement.args.size() == 2;
    if (has_counter) symbols_.check_declarable(statement.name);
    const Reg first = bound(statement.args[0]);
    Reg count = first;
    if (has_counter) {
        const Reg span = b_.subtract(bound(statement.args[1]), first);
        count = b_.add(span, b_.number(1));
    }
    event_loops_.repeat(statement, count, [&](Reg pass, Reg pass_as_integer) {
        const auto inside = scope_.enter_block();
        const auto own_draws = draws_.keyed_by(pass_as_integer);
        if (has_counter) scope_.bind(statement.name.text, number_value(b_.add(first, pass)));
        block_lowering_.block(statement.body);
    });
}

void ControlFlow::while_loop(const Statement& statement) {
    stages_.refuse_if_staged(statement.where, "`while`");
    constexpr double most_passes = 100e6;
    event_loops_.repeat(statement, b_.number(most_passes + 1), [&](Reg pass, Reg pass_as_integer) {
        const auto own_draws = draws_.keyed_by(pass_as_integer);
        b_.branch(b_.invert(operands_.condition(statement.args[0])), [&] { b_.break_loop(); });
        faults_.require(b_.less(pass, b_.number(most_passes)),
                        "this `while` has passed its limit of 100 million passes", {},
                        "see that its block changes what its condition tests");
        block_lowering_.block(statement.body);
    });
}

}  // namespace shoal::check
