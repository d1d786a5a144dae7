// Calls. Defs, actions, monitors and the prelude are all written out at the place of the call.
#include "base/embedded.hpp"
#include "check/check.hpp"
#include "check/checker.hpp"
#include "check/intrinsics.hpp"
#include "syntax/parse.hpp"

namespace shoal {
std::span<const EmbeddedFile> prelude_files();
}

namespace shoal::check {
namespace {

using syntax::Routine;
using Overloads = std::vector<const Routine*>;

Overloads named(const std::vector<Routine>& routines, std::string_view name) {
    Overloads found;
    for (const Routine& routine : routines) {
        if (routine.name.text == name) found.push_back(&routine);
    }
    return found;
}

std::string usage(const Routine& routine) {
    std::string text;
    for (const syntax::Variable& parameter : routine.parameters)
        text += (text.empty() ? "(" : ", ") + parameter.name.text;
    return routine.name.text + (text.empty() ? "" : text + ")");
}

std::string wrong_count(const std::string& name, std::size_t given) {
    if (given == 0) return fmt::format("`{}` needs arguments", name);
    return fmt::format("`{}` does not take {} argument{}", name, given, given == 1 ? "" : "s");
}

}  // namespace

const syntax::Model& prelude() {
    static const syntax::Model parsed =
        syntax::parse({"prelude", std::string(prelude_files().front().content)});
    return parsed;
}

std::vector<std::string> builtin_names() {
    std::set<std::string> names = {"pets",       "patches",    "neighbors",
                                   "neighbors4", "neighbors8", "neighbors-at"};
    for (const auto& [name, intrinsic] : Intrinsics::all()) names.insert(name);
    for (const Routine& def : prelude().defs) names.insert(def.name.text);
    for (const Routine& action : prelude().actions) names.insert(action.name.text);
    std::erase_if(names, is_core);
    return {names.begin(), names.end()};
}

// A field or monitor cannot be called, so it hides no function: `length: number = length(v)` works.
Value Checker::call(const Expr& expr) {
    const Global* global = find_global(expr.text);
    if (global == nullptr || global->is != Global::Is::def) return call_builtin(expr);
    return call_routine({&model_.defs[global->index]}, expr.text, expr.args, expr.where);
}

Value Checker::call_builtin(const Expr& expr) {
    const std::string& name = expr.text;
    if (is_core(name) && !context_.in_prelude()) unknown_name(name, expr.where);
    if (std::optional<Set> members = builtin_set(expr)) return set_value(std::move(*members));
    if (const auto found = Intrinsics::all().find(name); found != Intrinsics::all().end()) {
        const auto& [least, most, lower] = found->second;
        if (expr.args.size() >= least && expr.args.size() <= most) return lower(*this, expr);
        refuse(expr.where, wrong_count(name, expr.args.size()),
               fmt::format("it takes {}{}", least, least == most ? "" : " or more"));
    }
    if (const Overloads defs = named(prelude().defs, name); !defs.empty())
        return call_routine(defs, name, expr.args, expr.where);

    const bool is_action =
        !named(prelude().actions, name).empty() || std::ranges::any_of(program_.breeds, [&](TableId breed) {
            return find_action(breed, name) != nullptr;
        });
    if (is_action)
        refuse(expr.where, fmt::format("`{}` does something, and has no value", name),
               "put it on a line of its own");
    if (!expr.args.empty() && name != "distance" && has(names_in_sight(), name)) {
        refuse(expr.where, fmt::format("`{}` is not a function", name), "to multiply, write `*`");
    }
    unknown_name(name, expr.where);
}

Value Checker::call_prelude(const std::string& name, const std::vector<Value>& args) {
    const Restore place(model_place_, b_.where);
    const Restore inside(context_.builtin, context_.in_prelude() ? context_.builtin : name);
    return expand(*named(prelude().defs, name).at(0), args, b_.where);
}

Value Checker::argument(const Expr& expr, const Type& type, bool for_def) {
    if (type.kind == Kind::field) return {{.kind = Kind::field, .field = patch_field(expr)}};
    Value value = expression(expr, &type);
    if (value.type.kind != Kind::set) return value;
    // Nothing changes while a def runs, so a set without filters need not be written down for it.
    const bool stays_as_it_is =
        value.set->filters.empty() && (for_def || value.set->base != Set::Base::table);
    return stays_as_it_is ? value : set_value(fixed(*value.set));
}

Value Checker::call_routine(const Overloads& overloads, const std::string& name,
                            const std::vector<Expr>& args, Location where) {
    Overloads fitting;
    std::ranges::copy_if(overloads, std::back_inserter(fitting),
                         [&](auto* routine) { return routine->parameters.size() == args.size(); });
    if (fitting.empty()) {
        std::vector<std::string> usages;
        for (const Routine* routine : overloads) usages.push_back(usage(*routine));
        refuse(where, wrong_count(name, args.size()), "write " + list_of(usages));
    }
    const bool is_builtin =
        has(named(prelude().defs, name), fitting[0]) || has(named(prelude().actions, name), fitting[0]);
    const std::string builtin = is_builtin && !context_.in_prelude() ? name : context_.builtin;
    const auto type_of = [&](const Routine& routine, std::size_t n) {
        const Restore inside(context_.builtin, builtin);
        return resolve(routine.parameters[n].type, true);
    };

    std::vector<Value> values;
    values.reserve(args.size());
    for (std::size_t n = 0; n < args.size(); ++n) {
        values.push_back(argument(args[n], type_of(*fitting[0], n), !fitting[0]->result.empty()));
    }
    // Two built-ins of one name and length differ in their first parameter.
    const bool first_fits = !args.empty() && type_of(*fitting[0], 0).kind == values[0].type.kind;
    const Routine& routine = first_fits ? *fitting.front() : *fitting.back();
    for (std::size_t n = 0; n < args.size(); ++n) {
        const std::string role = routine.parameters.size() == 1
                                     ? fmt::format("the argument of `{}`", name)
                                     : fmt::format("argument {} of `{}`", n + 1, name);
        values[n] = convert(values[n], type_of(routine, n), args[n].where, role);
    }
    const Restore place(model_place_, context_.in_prelude() ? model_place_ : where);
    const Restore inside(context_.builtin, builtin);
    return expand(routine, std::move(values), where);
}

void Checker::refuse_recursion(const void* callee, const std::string& name, Location where) const {
    const auto start =
        std::ranges::find_if(expanding_, [&](const auto& entry) { return entry.first == callee; });
    if (start == expanding_.end()) return;
    std::string chain;
    for (auto step = start; step != expanding_.end(); ++step) chain += step->second + " → ";
    refuse(where, fmt::format("`{}` would call itself without end: {}{}", name, chain, name),
           "nothing may recurse; to do something again, use `repeat` or `while`");
}

Value Checker::expand(const Routine& routine, std::vector<Value> args, Location where) {
    refuse_recursion(&routine, routine.name.text, where);
    const Expansion entry(expanding_, &routine, routine.name.text);
    called_.insert(&routine);
    const Restore inside(context_);
    context_.locals = nullptr;
    context_.query_is_near = false;
    for (std::size_t n = 0; n < args.size(); ++n) bind(routine.parameters[n].name.text, std::move(args[n]));
    if (routine.result.empty()) {
        block(routine.body);
        return {};
    }
    for (std::size_t n = 0; n + 1 < routine.body.size(); ++n) let(routine.body[n]);
    const Expr& result = routine.body.back().args[0];
    if (routine.result[0].text == "value" && context_.in_prelude()) return expression(result);
    return typed(result, resolve(routine.result), fmt::format("the result of `{}`", routine.name.text));
}

const Routine* Checker::find_action(TableId table, std::string_view name) const {
    if (context_.in_prelude()) return nullptr;
    const syntax::Breed* breed = syntax_of(table);
    Overloads found = breed != nullptr ? named(breed->actions, name) : Overloads();
    if (found.empty()) found = named(model_.actions, name);
    return found.empty() ? nullptr : found.front();
}

void Checker::call_action(const Statement& statement) {
    const auto& [name, where] = statement.name;
    Overloads actions = named(prelude().actions, name);
    if (is_core(name) && !context_.in_prelude()) actions.clear();
    if (const Routine* own = find_action(context_.self ? context_.self->table : TableId(), name)) {
        actions = {own};
    } else if (!actions.empty()) {
        refuse_if_staged(where, fmt::format("`{}`", name));
    }
    if (!actions.empty()) {
        current_pet(where, fmt::format("`{}`", name));
        call_routine(actions, name, statement.args, where);
        return;
    }
    for (const TableId breed : program_.breeds) {
        if (find_action(breed, name) == nullptr) continue;
        refuse(where,
               fmt::format("`{}` is an action of `{}`, but {}", name, program_[breed].name,
                           describe(context_.self)),
               "to share it between breeds, declare it in an `actions:` block directly under `pets:`");
    }
    if (!has(names_in_sight(), name)) unknown_name(name, where);
    const Global* global = find_global(name);
    refuse(where, fmt::format("`{}` is a value, and does nothing on a line of its own", name),
           global != nullptr && global->is == Global::Is::breed
               ? "to start a block, end the line with `:`"
               : "assign it with `:=`, or name it with `let`");
}

}  // namespace shoal::check
