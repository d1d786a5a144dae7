#include "check/expressions/inliner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace shoal::check {

using syntax::Routine;

namespace {

std::string usage_of(const Routine& routine) {
    std::string text;
    for (const syntax::Variable& parameter : routine.parameters)
        text += (text.empty() ? "(" : ", ") + parameter.name.text;
    return routine.name.text + (text.empty() ? "" : text + ")");
}

std::string role_of_argument(const Routine& routine, std::size_t n) {
    if (routine.parameters.size() == 1) return fmt::format("the argument of `{}`", routine.name.text);
    return fmt::format("argument {} of `{}`", n + 1, routine.name.text);
}

}  // namespace

std::string wrong_arity(const std::string& name, std::size_t given) {
    if (given == 0) return fmt::format("`{}` needs arguments", name);
    return fmt::format("`{}` does not take {} argument{}", name, given, given == 1 ? "" : "s");
}

Value Inliner::call(const Overloads& overloads, const std::vector<Expr>& args, Location where) {
    Call prepared = prepare(overloads, args, where);
    const auto inside = enter_owner_of(prepared.routine, where);
    return expand(prepared.routine, std::move(prepared.args), where);
}

Value Inliner::call_as(const Agent& agent, const Call& call) {
    const auto as_the_agent = scope_.enter_other_agent(agent);
    const auto inside = enter_owner_of(call.routine, call.where);
    return expand(call.routine, call.args, call.where);
}

Inliner::Call Inliner::prepare(const Overloads& overloads, std::span<const Expr> args, Location where) {
    const Overloads fitting = of_arity(overloads, args.size(), where);
    const Routine& first = *fitting.front();
    std::vector<Value> values;
    values.reserve(args.size());
    for (std::size_t n = 0; n < args.size(); ++n)
        values.push_back(argument(args[n], parameter_type(first, n, where), first));

    // Two built-ins of one name and arity differ in their first parameter.
    const bool first_fits = !args.empty() && parameter_type(first, 0, where).kind == values[0].type.kind;
    const Routine& routine = first_fits ? first : *fitting.back();
    for (std::size_t n = 0; n < args.size(); ++n) {
        const Type type = parameter_type(routine, n, where);
        values[n] = operands_.convert(values[n], type, args[n].where, role_of_argument(routine, n));
    }
    return {routine, std::move(values), where};
}

Overloads Inliner::of_arity(const Overloads& overloads, std::size_t arity, Location where) const {
    Overloads fitting;
    std::ranges::copy_if(overloads, std::back_inserter(fitting),
                         [&](const Routine* routine) { return routine->parameters.size() == arity; });
    if (!fitting.empty()) return fitting;
    std::vector<std::string> usages;
    for (const Routine* routine : overloads) usages.push_back(usage_of(*routine));
    diagnostics_.refuse(where, wrong_arity(overloads.front()->name.text, arity), "write " + list_of(usages));
}

// A routine's text has the names of the prelude or of the model, whichever declares it.
Scope::Guard Inliner::enter_owner_of(const Routine& routine, Location where) {
    return is_from_prelude(routine) ? scope_.enter_builtin(routine.name.text, where) : scope_.enter_block();
}

Type Inliner::parameter_type(const Routine& routine, std::size_t n, Location where) {
    const auto inside = enter_owner_of(routine, where);
    return types_.resolve_local(routine.parameters[n].type);
}

Value Inliner::argument(const Expr& expr, const Type& type, const Routine& routine) {
    if (type.kind == Kind::field) return {{.kind = Kind::field, .field = symbols_.patch_field(expr)}};
    Value value = operands_.value(expr, &type);
    const bool for_def = !routine.result.empty();
    const bool is_list_of_agents =
        value.type.item && !value.type.item->tables.empty() && value.type.sizes.size() < 2;
    if (type.kind == Kind::set && is_list_of_agents) value = conversions_.set_value(list_sets_.of(value));
    if (value.type.kind == Kind::list) return for_def ? value : lists_.fixed(value, routine.body);
    if (value.type.kind != Kind::set) return value;
    // Nothing changes while a def runs, so a set without filters need not be listed for it.
    const bool may_change =
        has(std::array{Set::Base::table, Set::Base::items, Set::Base::links}, value.set->base);
    const bool stays_as_it_is = value.set->filters.empty() && (for_def || !may_change);
    return stays_as_it_is ? value : conversions_.set_value(agent_lists_.materialize(*value.set));
}

Value Inliner::call_prelude(const std::string& name, const std::vector<Value>& args) {
    const auto inside = scope_.enter_builtin(name, b_.where);
    return expand(*prelude_defs(name).at(0), args, b_.where);
}

Value Inliner::expand(const Routine& routine, std::vector<Value> args, Location where) {
    return without_recursion(routine.name, where, [&] {
        inlined_.insert(&routine);
        const auto inside = scope_.enter_routine(/*is_def=*/!routine.result.empty());
        for (std::size_t n = 0; n < args.size(); ++n)
            scope_.bind(routine.parameters[n].name.text, std::move(args[n]));
        if (!routine.result.empty()) return def_bodies_.lower(routine);
        const ir::LabelId end = program_.new_label();
        const auto until_return = scope_.with_exit({end});
        b_.scope(end, [&] { block_lowering_.block(routine.body); });
        return Value{};
    });
}

Value Inliner::without_recursion(const syntax::Name& declared, Location where,
                                 const std::function<Value()>& lower) {
    if (const auto start = std::ranges::find(call_stack_, &declared); start != call_stack_.end()) {
        std::string chain;
        for (auto step = start; step != call_stack_.end(); ++step) chain += (*step)->text + " → ";
        diagnostics_.refuse(
            where, fmt::format("`{0}` would call itself without end: {1}{0}", declared.text, chain),
            "nothing may recurse; use `repeat`, or `while` with a list of what is still to do");
    }
    const Restore callers(call_stack_);
    call_stack_.push_back(&declared);
    return lower();
}

}  // namespace shoal::check
