#include "check/statements/targets.hpp"

#include <fmt/format.h>

namespace shoal::check {

Target Targets::lower(const Expr& expr) {
    if (expr.kind == Expr::Kind::index) return element(expr);
    if (expr.kind != Expr::Kind::name && expr.kind != Expr::Kind::field)
        diagnostics_.refuse(expr.where, "this cannot be changed", "only fields, memory and a `var` can");
    const Local* local = expr.kind == Expr::Kind::name ? scope_->find_variable(expr.text) : nullptr;
    if (local != nullptr && local->variable) return of_variable(*local, *local->variable, expr.where);
    const std::optional<Agent> agent =
        expr.kind == Expr::Kind::name ? owner_of_name(expr) : agents_.named_by(expr.args[0]);
    if (!agent) return field_through_value(expr);
    Target target = field_of(agent->table, expr);
    target.agent = agent;
    return target;
}

Target Targets::of_variable(const Local& local, const Variable& variable, Location where) {
    Target target{.member = variable.in_memory, .name = local.name, .type = local.value.type, .where = where};
    if (variable.in_memory) {
        target.agent = agents_.memory();
    } else {
        target.local = local.value;
        target.local->parts = variable.parts;
    }
    return target;
}

Target Targets::element(const Expr& index) {
    Target target = lower(index.args.front());
    target.places = places_.numbers_of(index, target.type);
    target.type = Type(*target.type.item);
    return target;
}

Target Targets::field_of(TableId table, const Expr& field) const {
    if (scope_->in_def) {
        diagnostics_.refuse(field.where,
                            "a def only works out a value, and can change nothing but its own variables",
                            "move this to an action");
    }
    const Member& member = symbols_.member_of(table, field.text, field.where);
    return {.name = field.text, .type = member.type, .where = field.where};
}

// The current agent, or memory.
Agent Targets::owner_of_name(const Expr& name) {
    const std::string& word = name.text;
    if (const Value* local = scope_->find_local(word)) {
        if (local->type.kind == Kind::broken) Diagnostics::abandon();
        diagnostics_.refuse(name.where, fmt::format("`{}` names a value, and never changes", word),
                            "for a local that changes, write `var` in place of `let`");
    }
    const std::optional<Agent>& self = scope_->self;
    if (self && symbols_.find_bare_member(self->table, word) != nullptr) return *self;

    const Global* global = symbols_.find_global(word);
    if (self && global == nullptr && symbols_.is_wall(self->table, word)) return *self;
    if (global == nullptr) {
        if (!unknown_names_.is_known(word)) unknown_names_.refuse(word, name.where);
        unknown_names_.refuse_if_misplaced(word, name.where);
        diagnostics_.refuse(name.where, fmt::format("`{}` cannot be changed", word),
                            "only fields, memory and a `var` can");
    }
    if (global->is == Global::Is::memory) return agents_.memory();
    const char* what = global->is == Global::Is::param ? "a param" : "not a field";
    diagnostics_.refuse(name.where, fmt::format("`{}` is {}, and the model cannot change it", word, what),
                        self && symbols_.is_wall(self->table, word)
                            ? "write `self.wall` for the patch's field"
                            : "a value that the model changes goes under `memory:`");
}

// `prey.energy`, or `velocity.x`.
Target Targets::field_through_value(const Expr& field) {
    // Only lowering the owner tells which. If it is a vector, it is a target itself, and this code is
    // dropped.
    Value owner;
    ir::Block code = b_.nested([&] { owner = operands_.value(field.args[0]); });
    if (owner.type.kind == Kind::vector) {
        Target part = lower(field.args[0]);
        part.axis = types_.axis_named(field);
        part.type = {Kind::number};
        return part;
    }
    if (owner.type.kind != Kind::reference || owner.parts.empty()) {
        diagnostics_.refuse(
            field.where,
            fmt::format("{} has no field `{}` to change", types_.describe(owner.type), field.text),
            owner.type.kind == Kind::set ? "to change every member, use a block such as `birds:`" : "");
    }
    b_.append(std::move(code));
    Target target = field_of(owner.type.tables[0], field);
    target.reference = owner;
    return target;
}

}  // namespace shoal::check
