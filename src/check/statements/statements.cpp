#include "check/statements/statements.hpp"

namespace shoal::check {

void Statements::block(const syntax::Statements& statements) {
    const auto inside = scope_.enter_block();
    const auto deeper = limits_.enter_block(b_.where, scope_->in_prelude());
    for (const Statement& statement : statements) diagnostics_.attempt([&] { lower(statement); });
}

void Statements::lower(const Statement& statement) {
    using Form = Statement::Kind;
    const Restore place(b_.where, scope_->place_in_model(statement.where));
    limits_.count_operation(b_.where);
    switch (statement.kind) {
        case Form::assign: return assignments_.lower(statement);
        case Form::let: return locals_.let(statement);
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
