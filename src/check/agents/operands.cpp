#include "check/agents/operands.hpp"

#include <fmt/format.h>

namespace shoal::check {

Value Operands::typed(const Expr& expr, const Type& type, std::string_view role) {
    return convert(value(expr, &type), type, expr.where, role);
}

Reg Operands::condition(const Expr& expr) {
    const Type wanted{Kind::boolean};
    Value given = value(expr, &wanted);
    if (expr.is_cut_short && given.type.kind != Kind::boolean && given.type.kind != Kind::reference) {
        diagnostics_.refuse(expr.where, "a filter's condition needs parentheses",
                            "write `birds where (a > b)`");
    }
    return convert(std::move(given), wanted, expr.where, "a condition").reg();
}

Value Operands::stored(const Expr& expr, const Type& type, std::string_view role) {
    Value given = value(expr, &type);
    if (type.sizes.empty() || given.type.kind == Kind::list || given.type.kind == Kind::set)
        return convert(std::move(given), type, expr.where, role);
    return Lists::uniform(type,
                          convert(given, *type.item, expr.where, fmt::format("each element of {}", role)));
}

Value Operands::require_list(Value given, Location where, std::string_view role) const {
    const Type& type = given.type;
    if (type.kind == Kind::list && type.sizes.size() < 2) return given;
    std::string hint = type.kind == Kind::set ? "write `list` before the set" : "";
    if (type.kind == Kind::list)
        hint = "take a row with `list each j in 0..(columns - 1) report (grid[i, j])`";
    diagnostics_.refuse(where, fmt::format("{} must be a list, but this is {}", role, types_.describe(type)),
                        hint);
}

Reg Operands::number_argument(const Expr& call, std::size_t n) {
    return number(call.args[n],
                  call.text.empty() ? "a coordinate" : fmt::format("an argument of `{}`", call.text));
}

Regs Operands::coordinates(const Expr& call, std::size_t first) {
    Regs parts;
    for (std::size_t n = first; n < call.args.size(); ++n) parts.push_back(number_argument(call, n));
    if (std::ssize(parts) > program_.dimensions()) {
        diagnostics_.refuse(call.args.back().where, "this world has only two dimensions",
                            "for three, write `size: w, h, d` under `world:`");
    }
    parts.resize(program_.dimensions(), b_.number(0));
    return parts;
}

Value Operands::of_params(const Expr& expr, const Type& type, std::string_view role) {
    const auto inside = scope_.enter_params_only();
    return stored(expr, type, role);
}

Value Operands::convert(Value given, const Type& type, Location where, std::string_view role) {
    const Kind found = given.type.kind;
    if (type.kind == Kind::boolean && found == Kind::reference)
        return boolean_value(references_.is_alive(given));
    if (type.kind == Kind::point && (found == Kind::reference || found == Kind::vector))
        return vector_value(to_point(given, where));
    return conversions_.fit(std::move(given), type, where, role);
}

Regs Operands::to_point(const Value& given, Location where) {
    if (given.type.kind == Kind::vector) return geometry_.wrap(given.parts);
    Value target = references_.require_someone(given, "the target is nobody");
    target.is_certain = true;
    return references_.read_field(target, "position", where).parts;
}

}  // namespace shoal::check
