// Lowers the expressions inside another construct, and converts them to the types that it needs.
// A `role`, such as "a radius", names the operand in the message for a wrong type.
#pragma once

#include "check/agents/conversions.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/references.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class Operands : Part {
public:
    Operands(const Foundations& foundations, Conversions& conversions, Geometry& geometry,
             References& references, ExpressionLowering& expression_lowering)
        : Part(foundations),
          conversions_(conversions),
          geometry_(geometry),
          references_(references),
          expression_lowering_(expression_lowering) {}

    Value value(const Expr& expr, const Type* expected = nullptr) {
        return expression_lowering_.expression(expr, expected);
    }
    Value typed(const Expr& expr, const Type& type, std::string_view role);
    Reg number(const Expr& expr, std::string_view role) { return typed(expr, {Kind::number}, role).reg(); }
    Reg condition(const Expr& expr);

    // A value to store, as typed() gives it. One element may stand for all of an array's.
    Value stored(const Expr& expr, const Type& type, std::string_view role);

    // A list, or an array of one dimension.
    Value list(const Expr& expr, std::string_view role) {
        return require_list(value(expr), expr.where, role);
    }
    [[nodiscard]] Value require_list(Value given, Location where, std::string_view role) const;

    // The nth argument of a call, as a number.
    Reg number_argument(const Expr& call, std::size_t n);

    // The point that a call's arguments spell out, from the `first` on. A missing z is 0.
    Regs coordinates(const Expr& call, std::size_t first = 0);

    // An operand that may depend on params alone.
    Value of_params(const Expr& expr, const Type& type, std::string_view role);

    // As Conversions::fit(), but a reference may also serve as a condition, and it or a vector as a point.
    Value convert(Value given, const Type& type, Location where, std::string_view role);

private:
    Regs to_point(const Value& given, Location where);

    Conversions& conversions_;
    Geometry& geometry_;
    References& references_;
    ExpressionLowering& expression_lowering_;
};

}  // namespace shoal::check
