#include "check/expressions/expressions.hpp"

namespace shoal::check {

Value Expressions::lower(const Expr& expr, const Type* expected) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const auto deeper = limits_.enter_expression(b_.where);
    switch (expr.kind) {
        case Expr::Kind::number: return number_value(b_.number(expr.number));
        case Expr::Kind::string: return view_values_.quoted(expr, expected);
        case Expr::Kind::name: return names_.lower(expr, expected);
        case Expr::Kind::call: return calls_.function(expr);
        case Expr::Kind::field: return operators_.field(expr);
        case Expr::Kind::unary: return operators_.unary(expr);
        case Expr::Kind::binary: return operators_.binary(expr);
        case Expr::Kind::conditional: return operators_.conditional(expr, expected);
        case Expr::Kind::membership: return operators_.membership(expr);
        case Expr::Kind::aggregate: return aggregates_.lower(expr);
        case Expr::Kind::few:
        case Expr::Kind::other:
        case Expr::Kind::filter: break;
    }
    return conversions_.set_value(sets_.lower(expr));
}

}  // namespace shoal::check
