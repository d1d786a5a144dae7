#include "check/expressions/locals.hpp"

#include <fmt/format.h>

namespace shoal::check {

// The name is bound even if its value has an error, so that its uses add no errors of their own.
void Locals::declare(const Statement& statement, Lines later) {
    Value value{{Kind::broken}};
    std::optional<Variable> variable;
    diagnostics_.attempt([&] {
        symbols_.check_declarable(statement.name);
        Value given = initial_value(statement, later);
        if (statement.kind == Statement::Kind::var) variable = make_variable(statement, given);
        value = std::move(given);
    });
    scope_.bind(statement.name.text, value, variable);
}

Value Locals::initial_value(const Statement& statement, Lines later) {
    const Expr& expr = statement.args[0];
    const std::string& name = statement.name.text;
    const bool is_let = statement.kind == Statement::Kind::let;
    if (is_let && statement.type.empty() && Listings::is_listing(expr))
        return listings_.lower(expr, uses_of(name, later, model_));

    Value given = statement.type.empty() ? operands_.value(expr)
                                         : operands_.stored(expr, types_.resolve_local(statement.type),
                                                            fmt::format("`{}`", name));
    if (!is_let) return given;
    if (given.type.kind == Kind::list) return lists_.fixed(given, later);
    if (given.type.kind != Kind::set) return given;

    Set members = agent_lists_.materialize(*given.set);
    if (!members.around.empty()) members.named_around = std::exchange(members.around, {});
    return conversions_.set_value(members);
}

// The prelude's variables are never used inside a stage, so they need no place in memory.
Variable Locals::make_variable(const Statement& statement, Value& value) {
    const std::string& name = statement.name.text;
    const Location where = statement.args[0].where;
    const bool is_inferred = statement.type.empty() || value.type.kind == Kind::set;
    const Type type = is_inferred ? types_.for_variable(value.type, where) : value.type;
    const Value first = conversions_.fit(value, type, where, "");
    value = {type};

    if (b_.at_top_level() && !scope_->in_prelude()) {
        const Member member = add_variable(program_, name, type);
        if (first.list) lists_.assign(agents_.read(agents_.memory(), member, where), first);
        for (int part = 0; part < std::ssize(first.parts); ++part)
            agents_.store(agents_.memory(), member.field.plus(part), first.parts[part]);
        return {.in_memory = member};
    }
    if (first.list)
        value = list_value(type, {.storage = lists_.copy(first).list->storage, .changed_as = name});
    return {b_.declare(first.parts)};
}

Value Locals::read(const Local& local) {
    if (!local.variable) return local.value;
    const Variable& variable = *local.variable;
    if (variable.in_memory) return agents_.read(agents_.memory(), *variable.in_memory, b_.where);
    return local.value.list ? local.value : Value{local.value.type, b_.read(variable.parts)};
}

}  // namespace shoal::check
