#include "check/expressions/names.hpp"

#include <fmt/format.h>

#include "base/appearance.hpp"

namespace shoal::check {

// The meanings are tried in the order in which they hide one another.
Value Names::lower(const Expr& name, const Type* expected) {
    const std::string& word = name.text;
    if (expected != nullptr) {
        if (std::optional<Value> value = expected_enum_value(name, *expected)) return *value;
    }
    if (std::optional<Value> value = reserved(name)) return *value;

    const Value* local = scope_->find_local(word);
    const bool sees_query = scope_->in_query && (local == nullptr || scope_->query_hides_locals);
    if (sees_query && (word == "offset" || word == "distance")) return offset_or_distance(name);
    if (local != nullptr) {
        if (local->type.kind == Kind::broken) Diagnostics::abandon();
        warnings_.note_local_read(name);
        const Local* changing = scope_->find_variable(word);
        return changing != nullptr ? locals_.read(*changing) : *local;
    }
    if (const std::optional<Agent> self = scope_->self) {
        if (const Member* member = symbols_.find_bare_member(self->table, word)) {
            warnings_.warn_if_builtin_hides(name, self->table, *member);
            return agents_.read(*self, *member, name.where);
        }
    }
    if (const Global* global = symbols_.find_global(word)) return global_value(name, *global);
    if (const int value = symbols_.find_enum_value(word); value != none)
        return conversions_.enum_value(value);
    const Kind wanted = expected != nullptr ? expected->kind : Kind::broken;
    if ((wanted == Kind::color && color_named(word)) || (wanted == Kind::shape && has(shape_names(), word)))
        diagnostics_.refuse(name.where, fmt::format("unknown name `{}`", word),
                            fmt::format(R"(put it in quotes: `"{}"`)", word));
    return calls_.function(name);
}

// Where a condition is expected, `calm` is short for `state = calm`.
std::optional<Value> Names::expected_enum_value(const Expr& name, const Type& expected) {
    const int value = symbols_.find_enum_value(name.text);
    if (value == none) return std::nullopt;
    Value named = conversions_.enum_value(value);
    if (expected.kind == Kind::enumeration && has(expected.values, value)) return named;

    const std::optional<Agent> self = scope_->self;
    if (expected.kind != Kind::boolean || !self) return std::nullopt;
    const Member* state = symbols_.find_state(self->table);
    if (state == nullptr || !has(state->type.values, value)) return std::nullopt;
    return boolean_value(b_.equal(agents_.read(*self, *state, name.where).reg(), named.reg()));
}

std::optional<Value> Names::reserved(const Expr& name) {
    if (name.text == "true" || name.text == "false") return boolean_value(b_.boolean(name.text == "true"));
    if (name.text == "nobody") return Value{{Kind::reference}};
    if (name.text == "patch") {
        diagnostics_.refuse(name.where, "`patch` is not a value: only its fields can be read or assigned",
                            "write `patch.field`; for the patch itself, write `patch-at(x, y)`");
    }
    if (const std::optional<Agent> agent = agents_.named_by(name))
        return agents_.reference_to(*agent, name.where);
    return std::nullopt;
}

Value Names::offset_or_distance(const Expr& name) {
    if (scope_->origin.empty()) {
        const std::string subject = diagnostics_.subject("`" + name.text + "`");
        diagnostics_.refuse(
            name.where, subject + " has nowhere to measure from: no agent asks this query",
            "ask it inside an agent's block, or give it a centre with `in-radius r around (x, y)`");
    }
    const Regs position = agents_.position_of(agents_.current(name.where, name.text));
    const Regs offset = geometry_.offset(scope_->origin, position);
    return name.text == "offset" ? vector_value(offset) : number_value(geometry_.length_of(offset));
}

Value Names::global_value(const Expr& name, const Global& global) {
    if (global.is == Global::Is::param) return param_value(global.index);
    if (global.is == Global::Is::def) return calls_.function(name);
    if (scope_->params_only)
        diagnostics_.refuse(name.where,
                            fmt::format("only params can be used here, and `{}` is not one", name.text));
    if (global.is == Global::Is::monitor) return monitors_.read(global.index, name.where);
    if (global.is_a_table()) return conversions_.set_value({.tables = {symbols_.table_of(global)}});
    return agents_.read(agents_.memory(), name.text, name.where);
}

Value Names::param_value(int index) {
    warnings_.note_param_read(index);
    const Type& type = symbols_.param_type(index);
    const ir::Type stored_as = b_.info(conversions_.zero_of(type).reg()).type;
    return {type, {b_.input(ir::Input::first_param.plus(index), stored_as)}};
}

}  // namespace shoal::check
