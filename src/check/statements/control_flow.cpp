#include "check/statements/control_flow.hpp"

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
    if (statement.kind == Statement::Kind::loop) return while_loop(statement);
    const bool is_over_a_list = statement.args.size() == 1 && !statement.name.text.empty();
    if (is_over_a_list) {
        list_loop(statement);
    } else {
        repeat_loop(statement);
    }
}

void ControlFlow::run_pass(const Statement& loop) {
    const auto inside = scope_.enter_loop();
    block_lowering_.block(loop.body);
}

void ControlFlow::leave_loop(const Statement& statement) {
    if (scope_->loop == Loop::present) return b_.break_loop();
    if (scope_->loop == Loop::absent) {
        diagnostics_.refuse(statement.where, "`break` leaves a `repeat` or a `while`, and there is none here",
                            "to end an action, or an agent's turn, write `return`");
    }
    diagnostics_.refuse(
        statement.where, "`break` cannot leave a loop from inside an agent's block",
        "set a `var` here, and test it after the block; `return` ends just this agent's turn");
}

void ControlFlow::leave(const Statement& statement) {
    const std::shared_ptr<const Exit> exit = scope_->exit;
    if (!exit) {
        diagnostics_.refuse(
            statement.where, "`return` leaves a def, an action or an agent's block, and there is none here",
            "put the lines that follow under a `where`; to end the run, write `stop when (condition)`");
    }
    if (exit->give_result) {
        exit->give_result(statement);
    } else if (!statement.args.empty()) {
        diagnostics_.refuse(statement.args[0].where, "only a def has a result", "write `return` alone");
    }
    if (exit->label.exists()) b_.leave(exit->label);
}

void ControlFlow::list_loop(const Statement& statement) {
    symbols_.check_declarable(statement.name);
    const Expr& source = statement.args[0];
    const Value given = operands_.value(source);
    if (given.type.kind == Kind::number)
        diagnostics_.refuse(source.where, "this needs both ends of a range, or a list",
                            "write `repeat i in 1..10:`");
    const Value list =
        lists_.fixed(operands_.require_list(given, source.where, "what follows `in`"), statement.body);
    event_loops_.repeat(statement, b_.to_number(lists_.length(list)), [&](Reg, Reg place) {
        const auto inside = scope_.enter_block();
        const auto own_draws = draws_.keyed_by(place);
        scope_.bind(statement.name.text, lists_.at(list, place));
        run_pass(statement);
    });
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
        run_pass(statement);
    });
}

void ControlFlow::while_loop(const Statement& statement) {
    constexpr double most_passes = 100e6;
    event_loops_.repeat(statement, b_.number(most_passes + 1), [&](Reg pass, Reg pass_as_integer) {
        const auto own_draws = draws_.keyed_by(pass_as_integer);
        b_.branch(b_.invert(operands_.condition(statement.args[0])), [&] { b_.break_loop(); });
        faults_.require(b_.less(pass, b_.number(most_passes)),
                        "this `while` has passed its limit of 100 million passes", {},
                        "see that its block changes what its condition tests");
        run_pass(statement);
    });
}

}  // namespace shoal::check
