#include "check/expressions/locals.hpp"

#include <fmt/format.h>

#include <utility>

namespace shoal::check {

// The name is bound even if its value has an error, so that its uses add no errors of their own.
void Locals::let(const Statement& statement) {
    Value value{{Kind::broken}};
    diagnostics_.attempt([&] {
        symbols_.check_declarable(statement.name);
        value = initial_value(statement);
    });
    scope_.bind(statement.name.text, value);
}

Value Locals::initial_value(const Statement& statement) {
    const Expr& expr = statement.args[0];
    const std::string role = fmt::format("`{}`", statement.name.text);
    Value given = statement.type.empty() ? operands_.value(expr)
                                         : operands_.typed(expr, types_.resolve_local(statement.type), role);
    if (given.type.kind != Kind::set) return given;

    Set members = agent_lists_.materialize(*given.set);
    if (!members.around.empty()) members.named_around = std::exchange(members.around, {});
    return conversions_.set_value(members);
}

}  // namespace shoal::check
