#include "check/expressions/calls.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace shoal::check {

// A field or monitor cannot be called, so it hides no function: `length: number = length(v)` works.
Value Calls::function(const Expr& call) {
    if (const Global* def = symbols_.find_global(call.text, Global::Is::def))
        return inliner_.call({&model_.defs[def->index]}, call.args, call.where);
    if (is_core(call.text) && !scope_->in_prelude()) unknown_names_.refuse(call.text, call.where);
    if (std::optional<Value> value = builtins_.call(call)) return std::move(*value);
    refuse_as_function(call);
}

void Calls::action(const Statement& call) {
    const auto& [name, where] = call.name;
    const std::string what = fmt::format("`{}`", name);
    const std::optional<Agent>& self = scope_->self;
    Overloads actions;
    if (const syntax::Routine* own = symbols_.find_action(self ? self->table : TableId(), name)) {
        actions = {own};
    } else {
        if (!is_core(name) || scope_->in_prelude()) actions = prelude_actions(name);
        if (actions.empty()) refuse_as_action(call.name);
        stages_.refuse_if_staged(where, what);
    }
    agents_.need_current_pet(where, what);
    inliner_.call(actions, call.args, where);
}

void Calls::refuse_as_function(const Expr& call) const {
    const std::string& name = call.text;
    const auto has_action = [&](TableId breed) { return symbols_.find_action(breed, name) != nullptr; };
    if (UnknownNames::is_command(name) || !prelude_actions(name).empty() ||
        std::ranges::any_of(program_.breeds, has_action)) {
        diagnostics_.refuse(call.where, fmt::format("`{}` does something, and has no value", name),
                            "put it on a line of its own");
    }
    if (!call.args.empty() && name != "distance" && unknown_names_.is_known(name))
        diagnostics_.refuse(
            call.where, fmt::format("`{}` is not a function", name),
            name == "patches-in" ? "write `zone-at(districts).patches-in`" : "to multiply, write `*`");
    unknown_names_.refuse(name, call.where);
}

void Calls::refuse_as_action(const syntax::Name& called) const {
    const auto& [name, where] = called;
    for (const TableId breed : program_.breeds) {
        if (symbols_.find_action(breed, name) == nullptr) continue;
        diagnostics_.refuse(
            where,
            fmt::format("`{}` is an action of `{}`, but {}", name, program_[breed].name,
                        types_.describe_current_agent()),
            "to share it between breeds, declare it in an `actions:` block directly under `pets:`");
    }
    if (!unknown_names_.is_known(name)) unknown_names_.refuse(name, where);
    const Global* global = symbols_.find_global(name);
    const bool is_breed = global != nullptr && global->is_a_table();
    diagnostics_.refuse(
        where, fmt::format("`{}` is a value, and does nothing on a line of its own", name),
        is_breed ? "to start a block, end the line with `:`" : "assign it with `:=`, or name it with `let`");
}

}  // namespace shoal::check
