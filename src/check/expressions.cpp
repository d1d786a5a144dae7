#include "check/checker.hpp"

namespace shoal::check {

Value Checker::expression(const Expr& expr, const Type* expected) {
    const Restore place(b_.where, context_.in_prelude() ? model_place_ : expr.where);
    const Restore deeper(depth_, depth_ + 1);
    b_.spend();
    constexpr int deepest = 1500;  // an expression's 1,000, and room for the blocks and built-ins around it
    if (depth_ > deepest) {
        throw TooLarge{{b_.where,
                        "with its defs written out, this expression is more than 1,000 operations deep",
                        "shorten the chain of defs"}};
    }
    switch (expr.kind) {
        case Expr::Kind::number: return number_value(b_.number(expr.number));
        case Expr::Kind::string: return text(expr, expected);
        case Expr::Kind::name: return name(expr, expected);
        case Expr::Kind::call: return call(expr);
        case Expr::Kind::field: return field_of(expr);
        case Expr::Kind::unary: return unary(expr);
        case Expr::Kind::binary: return binary(expr);
        case Expr::Kind::conditional: return conditional(expr, expected);
        case Expr::Kind::membership: return membership(expr);
        case Expr::Kind::aggregate: return aggregate(expr);
        default: return set_value(set(expr));
    }
}

Value Checker::typed(const Expr& expr, const Type& type, std::string_view role) {
    return convert(expression(expr, &type), type, expr.where, role);
}

Value Checker::unary(const Expr& expr) {
    if (expr.text == "not") return boolean_value(b_.invert(condition(expr.args[0])));
    Value value = expression(expr.args[0]);
    if (value.type.kind != Kind::vector)
        value = convert(value, {Kind::number}, expr.args[0].where, "what follows `-`");
    for (Reg& part : value.parts) part = b_.op(Op::negate, {part});
    return value;
}

Value Checker::binary(const Expr& expr) {
    const std::string& sign = expr.text;
    const Expr& left = expr.args[0];
    const Expr& right = expr.args[1];
    if (sign == "and" || sign == "or") {
        const Reg first = condition(left);
        warn_if_meant_for_candidate(expr);
        const auto rest = [&] { return boolean_value(condition(right)); };
        const auto settled = [&] { return boolean_value(b_.boolean(sign == "or")); };
        return sign == "and" ? choose(first, rest, settled, expr.where)
                             : choose(first, settled, rest, expr.where);
    }
    if (sign == "=" || sign == "!=") {
        // The side that is not an enum's value says which enum is meant.
        const auto is_value = [&](const Expr& side) {
            return side.kind == Expr::Kind::name && find_enum_value(side.text) != none;
        };
        const bool swapped = is_value(left) && !is_value(right);
        const Value first = expression(swapped ? right : left);
        const Value second =
            expression(swapped ? left : right, first.type.kind == Kind::reference ? nullptr : &first.type);
        const Reg same = are_equal(first, second, expr.where);
        return boolean_value(sign == "=" ? same : b_.invert(same));
    }
    if (sign[0] == '<' || sign[0] == '>') {
        const std::string role = fmt::format("each side of `{}`", sign);
        Regs sides = {number(left, role), number(right, role)};
        if (sign[0] == '>') std::ranges::reverse(sides);
        return boolean_value(b_.op(sign.size() == 1 ? Op::less : Op::less_equal, sides));
    }
    const Value first = expression(left);
    return arithmetic(expr, first, expression(right));
}

Value Checker::arithmetic(const Expr& expr, const Value& left, const Value& right) {
    static const std::map<char, Op> operations = {
        {'+', Op::add}, {'-', Op::subtract}, {'*', Op::multiply}, {'/', Op::divide}, {'%', Op::remainder}};
    const Op op = operations.at(expr.text[0]);
    const bool left_is_vector = left.type.kind == Kind::vector;
    const bool right_is_vector = right.type.kind == Kind::vector;
    const std::string role = fmt::format("each side of `{}`", expr.text);
    if (!left_is_vector) convert(left, {Kind::number}, expr.args[0].where, role);
    if (!right_is_vector) convert(right, {Kind::number}, expr.args[1].where, role);

    bool fits = left_is_vector == right_is_vector;
    if (op == Op::multiply) fits = !(left_is_vector && right_is_vector);
    if (op == Op::divide) fits = !right_is_vector;
    if (op == Op::remainder) fits = !left_is_vector && !right_is_vector;
    if (!fits) {
        refuse(
            expr.where,
            fmt::format("`{}` cannot join {} and {}", expr.text, describe(left.type), describe(right.type)),
            op == Op::multiply ? "write `dot(a, b)` or `cross(a, b)`"
                               : "a vector's parts are `.x` and `.y`, and `vec(x, y)` makes one");
    }
    Value result{left_is_vector ? left.type : right.type};
    for (std::size_t i = 0; i < std::max(left.parts.size(), right.parts.size()); ++i) {
        result.parts.push_back(
            b_.op(op, {left.parts[left_is_vector ? i : 0], right.parts[right_is_vector ? i : 0]}));
    }
    return result;
}

Value Checker::conditional(const Expr& expr, const Type* expected) {
    const Reg test = condition(expr.args[0]);
    const auto side = [&](const Expr& value) {
        const bool wants_condition = expected != nullptr && expected->kind == Kind::boolean;
        return wants_condition ? boolean_value(condition(value)) : expression(value, expected);
    };
    // The prelude chooses between 2D and 3D code in this way.
    if (context_.in_prelude() && program_[test].constant) return side(expr.args[b_.is(test, true) ? 1 : 2]);
    return choose(test, [&] { return side(expr.args[1]); }, [&] { return side(expr.args[2]); }, expr.where);
}

Value Checker::membership(const Expr& expr) {
    const Value subject = expression(expr.args[0]);
    Reg found = b_.boolean(false);
    for (std::size_t i = 1; i < expr.args.size(); ++i) {
        const Value choice =
            expression(expr.args[i], subject.type.kind == Kind::reference ? nullptr : &subject.type);
        found = b_.either(found, are_equal(subject, choice, expr.args[i].where));
    }
    return boolean_value(found);
}

Reg Checker::are_equal(const Value& left, const Value& right, Location where) {
    const Kind kind = left.type.kind;
    const bool overlap =
        std::ranges::any_of(left.type.values, [&](int member) { return has(right.type.values, member); });
    if (kind != right.type.kind || kind == Kind::set || (kind == Kind::enumeration && !overlap)) {
        refuse(where, fmt::format("{} cannot be compared with {}", describe(left.type), describe(right.type)),
               kind == Kind::set ? "write `any` or `count` before the set" : "");
    }
    const Type type = common_type(left.type, right.type, where);
    const Value a = convert(living(left), type, where, "");
    const Value b = convert(living(right), type, where, "");
    Reg same = b_.boolean(true);
    for (std::size_t i = 0; i < a.parts.size(); ++i) same = b_.both(same, b_.equal(a.parts[i], b.parts[i]));
    return same;
}

int Checker::axis_named(const Expr& field) {
    const std::size_t axis = std::string_view("xyz").find(field.text);
    if (field.text.size() == 1 && axis < static_cast<std::size_t>(program_.dimensions()))
        return static_cast<int>(axis);
    refuse(field.where, fmt::format("a vector in this world has no `.{}`", field.text),
           program_.dimensions() == 2 ? "it has `.x` and `.y`, and a `length(v)`"
                                      : "it has `.x`, `.y` and `.z`, and a `length(v)`");
}

Value Checker::field_of(const Expr& expr) {
    if (const std::optional<Agent> agent = agent_named(expr.args[0])) {
        return read(*agent, member_of(agent->table, expr.text, expr.where), expr.where);
    }
    const Value owner = expression(expr.args[0]);
    if (owner.type.kind == Kind::vector) return number_value(owner.parts[axis_named(expr)]);
    if (owner.type.kind == Kind::reference) return read_through(owner, expr.text, expr.where);
    refuse(expr.where, fmt::format("{} has no field `{}`", describe(owner.type), expr.text),
           owner.type.kind == Kind::set
               ? fmt::format("write `mean … report ({0})`, or `(one-of …).{0}`", expr.text)
               : "");
}

}  // namespace shoal::check
