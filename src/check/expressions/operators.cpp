#include "check/expressions/operators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include "syntax/foreign_idioms.hpp"

namespace shoal::check {
namespace {

bool takes_vectors(Op op, bool left_is_vector, bool right_is_vector) {
    switch (op) {
        case Op::multiply: return !(left_is_vector && right_is_vector);
        case Op::divide: return !right_is_vector;
        case Op::remainder: return !left_is_vector && !right_is_vector;
        default: return left_is_vector == right_is_vector;
    }
}

}  // namespace

Value Operators::unary(const Expr& expr) {
    if (expr.text == "not") return boolean_value(b_.invert(operands_.condition(expr.args[0])));
    Value value = operands_.value(expr.args[0]);
    if (value.type.kind != Kind::vector)
        value = operands_.convert(value, {Kind::number}, expr.args[0].where, "what follows `-`");
    for (Reg& part : value.parts) part = b_.op(Op::negate, {part});
    return value;
}

Value Operators::binary(const Expr& expr) {
    const std::string& sign = expr.text;
    if (sign == "and" || sign == "or") return logic(expr);
    if (sign == "=" || sign == "!=") return equality(expr);
    if (sign[0] == '<' || sign[0] == '>') return ordering(expr);
    const Value left = operands_.value(expr.args[0]);
    const Value right = operands_.value(expr.args[1]);
    return arithmetic(expr, left, right);
}

Value Operators::logic(const Expr& expr) {
    const bool is_or = expr.text == "or";
    const Reg left = operands_.condition(expr.args[0]);
    warnings_.warn_if_meant_for_candidate(expr);
    const auto right = [&] { return boolean_value(operands_.condition(expr.args[1])); };
    const auto short_circuit = [&] { return boolean_value(b_.boolean(is_or)); };
    if (is_or) return conversions_.choose(left, short_circuit, right, expr.where);
    return conversions_.choose(left, right, short_circuit, expr.where);
}

Value Operators::equality(const Expr& expr) {
    const Expr& left = expr.args[0];
    const Expr& right = expr.args[1];
    // The side that is not an enum's value goes first, since it says which enum is meant.
    const bool swapped = symbols_.names_enum_value(left) && !symbols_.names_enum_value(right);
    const Value first = operands_.value(swapped ? right : left);
    const Value second = compared_with(first, swapped ? left : right);
    const Reg same = comparisons_.are_equal(first, second, expr.where);
    return boolean_value(expr.text == "=" ? same : b_.invert(same));
}

Value Operators::ordering(const Expr& expr) {
    const std::string role = fmt::format("each side of `{}`", expr.text);
    Reg lesser = operands_.number(expr.args[0], role);
    Reg greater = operands_.number(expr.args[1], role);
    if (expr.text.starts_with('>')) std::swap(lesser, greater);
    return boolean_value(expr.text.ends_with('=') ? b_.at_most(lesser, greater) : b_.less(lesser, greater));
}

// Python joins lists with `+`, and NumPy works on every element of an array.
void Operators::refuse_list_arithmetic(const Expr& expr, const Value& left, const Value& right) const {
    const bool left_is_list = left.type.kind == Kind::list;
    const bool joins = expr.text == "+" && left.type.kind == right.type.kind;
    const std::string for_each = fmt::format("list each v in values report (v {} 2)", expr.text);
    diagnostics_.refuse(
        expr.args[left_is_list ? 0 : 1].where,
        fmt::format("each side of `{}` must be a number, but this is {}", expr.text,
                    types_.describe(left_is_list ? left.type : right.type)),
        joins ? "write `joined(values, more)` to put one after the other, or `values[i]` for an element"
              : fmt::format("write `values[i]` for one element, or `{}` for all", for_each));
}

Value Operators::arithmetic(const Expr& expr, const Value& left, const Value& right) {
    static const std::map<char, Op> operations = {
        {'+', Op::add}, {'-', Op::subtract}, {'*', Op::multiply}, {'/', Op::divide}, {'%', Op::remainder}};
    const Op op = operations.at(expr.text[0]);
    if (left.type.kind == Kind::list || right.type.kind == Kind::list)
        refuse_list_arithmetic(expr, left, right);
    const bool left_is_vector = left.type.kind == Kind::vector;
    const bool right_is_vector = right.type.kind == Kind::vector;
    const std::string role = fmt::format("each side of `{}`", expr.text);
    if (!left_is_vector) operands_.convert(left, {Kind::number}, expr.args[0].where, role);
    if (!right_is_vector) operands_.convert(right, {Kind::number}, expr.args[1].where, role);
    if (!takes_vectors(op, left_is_vector, right_is_vector)) {
        diagnostics_.refuse(expr.where,
                            fmt::format("`{}` cannot join {} and {}", expr.text, types_.describe(left.type),
                                        types_.describe(right.type)),
                            op == Op::multiply
                                ? "write `dot(a, b)` or `cross(a, b)`"
                                : "a vector's parts are `.x` and `.y`, and `vec(x, y)` makes one");
    }
    Value result{left_is_vector ? left.type : right.type};
    for (std::size_t i = 0; i < std::max(left.parts.size(), right.parts.size()); ++i) {
        const Reg a = left.parts[left_is_vector ? i : 0];
        const Reg b = right.parts[right_is_vector ? i : 0];
        result.parts.push_back(b_.op(op, {a, b}));
    }
    return result;
}

Value Operators::conditional(const Expr& expr, const Type* expected) {
    const Reg test = operands_.condition(expr.args[0]);
    const auto side = [&](const Expr& value) {
        const bool wants_condition = expected != nullptr && expected->kind == Kind::boolean;
        return wants_condition ? boolean_value(operands_.condition(value)) : operands_.value(value, expected);
    };
    const auto then = [&] { return side(expr.args[1]); };
    const auto otherwise = [&] { return side(expr.args[2]); };
    // The prelude chooses between 2D and 3D code in this way, so the other side must not be checked.
    if (scope_->in_prelude() && b_.info(test).constant) return b_.is(test, true) ? then() : otherwise();
    return conversions_.choose(test, then, otherwise, expr.where);
}

Value Operators::membership(const Expr& expr) {
    const Value subject = operands_.value(expr.args[0]);
    Reg found = b_.boolean(false);
    for (std::size_t i = 1; i < expr.args.size(); ++i) {
        const Value choice = compared_with(subject, expr.args[i]);
        found = b_.either(found, comparisons_.are_equal(subject, choice, expr.args[i].where));
    }
    return boolean_value(found);
}

// Lowers the second side of a comparison, expecting the type of the first.
Value Operators::compared_with(const Value& first, const Expr& second) {
    return operands_.value(second, first.type.kind == Kind::reference ? nullptr : &first.type);
}

// A field; or else the agent's patch, or a def that it works out.
Value Operators::read_member(const Agent& agent, const Expr& field) {
    if (field.text == "patch") {
        symbols_.need_patches(field.where, "`patch`");
        Value patch = patch_value(agents_.patch_under(agent));
        patch.is_certain = true;
        return patch;
    }
    const Global* def = symbols_.find_global(field.text, Global::Is::def);
    const bool is_field =
        symbols_.find_member(agent.table, field.text) != nullptr || symbols_.is_wall(agent.table, field.text);
    if (!is_field && def == nullptr) {
        if (field.text == "patches-in" && program_[agent.table].is_zones())
            return conversions_.set_value(builtin_sets_.patches_in(agent));
        if (LinkIntrinsics::is_about_a_pet(field.text))
            return link_intrinsics_.of_another(field, agents_.reference_to(agent, field.where));
    }
    if (is_field || def == nullptr) return agents_.read(agent, field.text, field.where);
    const Overloads defs{&model_.defs[def->index]};
    return inliner_.call_as(agent, inliner_.prepare(defs, {}, field.where));
}

Value Operators::field(const Expr& expr) {
    if (const std::optional<Agent> agent = agents_.named_by(expr.args[0])) return read_member(*agent, expr);
    const Value owner = operands_.value(expr.args[0]);
    if (owner.type.kind == Kind::vector) return number_value(owner.parts[types_.axis_named(expr)]);
    if (owner.type.kind != Kind::reference) refuse_owner(owner, expr);
    return references_.read_from(
        owner, expr.text, [&](const Agent& agent) { return read_member(agent, expr); }, expr.where);
}

// The arguments are the caller's, and only the def itself is worked out by the other agent.
Value Operators::call_on(const Expr& expr) {
    const std::optional<Agent> named = agents_.named_by(expr.args[0]);
    const Value owner = named ? Value{{Kind::reference}} : operands_.value(expr.args[0]);
    if (owner.type.kind != Kind::reference) refuse_owner(owner, expr);
    const Global* def = symbols_.find_global(expr.text, Global::Is::def);
    if (def == nullptr && LinkIntrinsics::is_about_a_pet(expr.text))
        return link_intrinsics_.of_another(expr, named ? agents_.reference_to(*named, expr.where) : owner);
    const Overloads defs = def != nullptr ? Overloads{&model_.defs[def->index]} : prelude_defs(expr.text);
    if (defs.empty() || (def == nullptr && is_core(expr.text))) {
        diagnostics_.refuse(expr.where, fmt::format("`{}` cannot be called on another agent", expr.text),
                            "a def can, and so can a built-in that senses, such as `distance-to`");
    }
    const Inliner::Call call = inliner_.prepare(defs, std::span(expr.args).subspan(1), expr.where);
    const auto call_as = [&](const Agent& agent) { return inliner_.call_as(agent, call); };
    return named ? call_as(*named) : references_.read_from(owner, expr.text, call_as, expr.where);
}

void Operators::refuse_owner(const Value& owner, const Expr& expr) const {
    std::string hint;
    const bool holds_agents = owner.type.item && owner.type.item->kind == Kind::reference;
    if (owner.type.kind == Kind::set || holds_agents)
        hint = fmt::format("write `mean … report ({0})`, or `(one-of …).{0}`", expr.text);
    const syntax::ForeignIdiom* idiom = syntax::foreign_method(expr.text);
    if (owner.type.kind == Kind::list && idiom != nullptr) hint = idiom->hint;
    diagnostics_.refuse(expr.where,
                        fmt::format("{} has no field `{}`", types_.describe(owner.type), expr.text), hint);
}

}  // namespace shoal::check
