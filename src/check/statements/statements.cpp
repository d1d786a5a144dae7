#include "check/statements/statements.hpp"

namespace shoal::check {

void Statements::block(const syntax::Statements& statements) {
    const auto inside = scope_.enter_block();
    const auto deeper = limits_.enter_block(b_.where, scope_->in_prelude());
    lines(statements);
}

void Statements::lines(Lines statements) {
    for (std::size_t n = 0; n < statements.size(); ++n)
        diagnostics_.attempt([&] { lower(statements[n], statements.subspan(n + 1)); });
}

void Statements::lower(const Statement& statement, Lines later) {
    using Form = Statement::Kind;
    const Restore place(b_.where, scope_->place_in_model(statement.where));
    limits_.count_operation(b_.where);
    if (scope_->in_def && (statement.kind == Form::block || statement.kind == Form::create)) {
        diagnostics_.refuse(statement.where, "a def only works out a value, so no agents act in it",
                            "use a query, or `repeat bird in list birds:`");
    }
    switch (statement.kind) {
        case Form::assign: return assignments_.lower(statement);
        case Form::let:
        case Form::var: return locals_.declare(statement, later);
        case Form::result: return control_flow_.leave(statement);
        case Form::where: return control_flow_.where(statement);
        case Form::repeat:
        case Form::loop: return control_flow_.loop(statement);
        case Form::match: return match_.lower(statement);
        case Form::block: return deaths_.leave_if_killed_by([&] { agent_blocks_.lower(statement); });
        case Form::create: return deaths_.leave_if_killed_by([&] { births_.create(statement); });
        default: return commands_.lower(statement);
    }
}

}  // namespace shoal::check
