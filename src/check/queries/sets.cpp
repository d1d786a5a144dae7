#include "check/queries/sets.hpp"

#include <fmt/format.h>

namespace shoal::check {

Set Sets::lower(const Expr& expr) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    if (expr.kind == Expr::Kind::few) return few(expr, number_wanted(expr));
    if (expr.kind != Expr::Kind::other && expr.kind != Expr::Kind::filter) return operand(expr);
    Set members = lower(expr.args[0]);
    filters_.add(members, expr);
    if (expr.kind == Expr::Kind::filter && expr.text == "where") equalities_.note(members, expr.args[1]);
    return members;
}

Reg Sets::number_wanted(const Expr& expr) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const Reg count = operands_.number(expr.args[0], fmt::format("the count before `{}`", expr.text));
    return b_.op(Op::floor, {count});
}

Set Sets::few(const Expr& expr, Reg wanted) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const Set members = lower(expr.args[1]);
    Set chosen = expr.text == "nearest" ? nearest_.few(members, wanted, expr.where)
                                        : random_picks_.few(members, wanted);
    chosen.around = members.around;
    return chosen;
}

Value Sets::only_member(const Expr& expr) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const Set members = lower(expr.args[1]);
    return expr.text == "nearest" ? nearest_.one(members, expr.where) : random_picks_.one(members);
}

Set Sets::operand(const Expr& expr) {
    const Value value = operands_.value(expr);
    if (value.type.kind == Kind::set) return *value.set;
    std::string hint = "a set is a breed's name, `pets`, `patches`, or a query over one of them";
    if (symbols_.find_global(expr.text, Global::Is::breed) != nullptr)
        hint = "a field or `let` of that name hides the breed; rename it";
    if (value.type.kind == Kind::reference)
        hint = "to change one agent, assign to its field, as in `prey.energy := 0`";
    diagnostics_.refuse(expr.where,
                        "a set of agents is needed here, but this is " + types_.describe(value.type), hint);
}

}  // namespace shoal::check
