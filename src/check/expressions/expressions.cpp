#include "check/expressions/expressions.hpp"

namespace shoal::check {

Value Expressions::lower(const Expr& expr, const Type* expected) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const auto deeper = limits_.enter_expression(b_.where);
    if (std::optional<Value> answer = listings_.summary(expr)) return *answer;
    switch (expr.kind) {
        case Expr::Kind::number: return number_value(b_.number(expr.number));
        case Expr::Kind::string: return view_values_.quoted(expr, expected);
        case Expr::Kind::name: return names_.lower(expr, expected);
        case Expr::Kind::call: {
            const bool is_query = expr.args.size() == 1 && (expr.text == "min" || expr.text == "max");
            return is_query ? aggregates_.lower(expr) : calls_.function(expr);
        }
        case Expr::Kind::call_on: return operators_.call_on(expr);
        case Expr::Kind::list: return list_values_.literal(expr, expected);
        case Expr::Kind::index: return list_values_.element(expr);
        case Expr::Kind::field: return operators_.field(expr);
        case Expr::Kind::unary: return operators_.unary(expr);
        case Expr::Kind::binary:
            return expr.text == "in" ? list_values_.contains(expr) : operators_.binary(expr);
        case Expr::Kind::conditional: return operators_.conditional(expr, expected);
        case Expr::Kind::membership: return operators_.membership(expr);
        case Expr::Kind::aggregate:
            return Listings::is_listing(expr) ? listings_.lower(expr) : aggregates_.lower(expr);
        case Expr::Kind::each:
        case Expr::Kind::few:
        case Expr::Kind::other:
        case Expr::Kind::filter: break;
    }

    // The name of an `each` means nothing outside it, so its values go on as a list.
    Set members = sets_.lower(expr);
    return members.each ? listings_.store(members) : conversions_.set_value(std::move(members));
}

}  // namespace shoal::check
