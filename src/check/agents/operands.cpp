#include "check/agents/operands.hpp"

#include <fmt/format.h>

namespace shoal::check {

Value Operands::typed(const Expr& expr, const Type& type, std::string_view role) {
    return convert(value(expr, &type), type, expr.where, role);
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
    return typed(expr, type, role);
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
