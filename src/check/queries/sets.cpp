#include "check/queries/sets.hpp"

#include <fmt/format.h>

namespace shoal::check {

Set Sets::lower(const Expr& expr) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    if (expr.kind == Expr::Kind::few) return few(expr, number_wanted(expr));
    if (expr.kind == Expr::Kind::each) return list_sets_.each(expr);
    if (!expr.is_set()) return from(operands_.value(expr), expr);
    if (expr.is_filter("weighted")) {
        diagnostics_.refuse(expr.where, "`weighted` says how to pick, and nothing picks here",
                            "write `one-of birds weighted (w)`, or `3 random birds weighted (w)`");
    }

    Set members = lower(expr.args[0]);
    if (expr.is_filter("by")) return orders_.by(members, expr.args[1]);
    if (expr.is_filter("voronoi")) return voronoi_sets_.among(of_agents(members, expr.where), expr.where);
    if (expr.is_filter("on") && !members.each) {
        add_on(members, expr);
    } else {
        filters_.add(members, expr);
    }
    if (expr.is_filter("where")) equalities_.note(members, expr.args[1]);
    return members;
}

void Sets::add_on(Set& members, const Expr& filter) {
    symbols_.need_patches(filter.where, "`on`");
    if (has(members.tables, ir::patch_table))
        diagnostics_.refuse(filter.where, "`on` is for pets, but these are patches",
                            "write `sheep on neighbors8`");

    filters_.need_a_patch_each(members, filter.where);
    const Expr& ground = filter.args[1];
    const std::vector patch_table{ir::patch_table};
    const Value value = operands_.value(ground);
    if (value.type.kind == Kind::reference && value.type.tables == patch_table)
        return filters_.add_here(members, value.reg());
    const bool is_several = value.type.kind == Kind::set || value.type.kind == Kind::list;
    const Set patches = is_several ? from(value, ground) : Set();
    if (patches.tables != patch_table) {
        diagnostics_.refuse(
            ground.where, "`on` needs a patch or a set of patches",
            "write `on neighbors8` or `on patch-ahead(1)`; for another pet's patch, write `on prey.patch`");
    }
    filters_.add_on(members, agent_lists_.without_repeats(patches));
}

Reg Sets::number_wanted(const Expr& expr) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const Reg count = operands_.number(expr.args[0], fmt::format("the count before `{}`", expr.text));
    return b_.op(Op::floor, {count});
}

Set Sets::few(const Expr& expr, Reg wanted) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    const Expr& source = expr.args[1];
    if (expr.text == "first") return first(expr, wanted);
    if (!source.is_filter("by") || source.is_bracketed) return random_or_nearest(expr, source, wanted);
    return orders_.by(random_or_nearest(expr, source.args[0], wanted), source.args[1]);
}

Set Sets::random_or_nearest(const Expr& expr, const Expr& source, Reg wanted) {
    if (expr.text == "random" && source.is_filter("weighted"))
        return weighted_picks_.few(lower(source.args[0]), source.args[1], wanted);
    const Set members = lower(source);
    Set chosen = expr.text == "nearest" ? nearest_.few(of_agents(members, expr.where), wanted, expr.where)
                                        : random_picks_.few(members, wanted);
    chosen.around = members.around;
    if (expr.text == "nearest") chosen.order = Set::Order::listed;
    return chosen;
}

Set Sets::first(const Expr& expr, Reg wanted) {
    const Expr& source = expr.args[1];
    if (source.is_filter("by")) return orders_.by(lower(source.args[0]), source.args[1], wanted);
    const Set members = lower(source);
    if (members.order == Set::Order::unordered)
        diagnostics_.refuse(expr.where, "`first` needs an order, and this set has none",
                            "write `3 first birds by (value)`");
    return orders_.first(members, wanted);
}

bool Sets::is_one_member(const Expr& expr) {
    if (expr.kind != Expr::Kind::few || expr.text == "first") return false;
    const Expr& count = expr.args[0];
    return count.kind == Expr::Kind::number && count.number == 1 && !expr.args[1].is_filter("by");
}

Value Sets::only_member(const Expr& expr) {
    const Restore place(b_.where, scope_->place_in_model(expr.where));
    if (expr.text == "nearest") return nearest_.one(of_agents(lower(expr.args[1]), expr.where), expr.where);
    return one_of(expr.args[1], [&](const Set& members) { std::ignore = of_agents(members, expr.where); });
}

Value Sets::one_of(const Expr& expr, const std::function<void(const Set&)>& note) {
    const bool is_weighted = expr.is_filter("weighted");
    const Set members = lower(is_weighted ? expr.args[0] : expr);
    note(members);
    const Value chosen =
        is_weighted ? weighted_picks_.one(members, expr.args[1]) : random_picks_.one(members);
    return list_sets_.member(members, chosen, "one-of");
}

Set Sets::of_agents(Set members, Location where) const {
    if (!members.each) return members;
    diagnostics_.refuse(where, "a set of agents is needed here, but these members are values",
                        "to do something for each of a list's values, write `repeat v in values:`");
}

Set Sets::of_pets(const Expr& expr, const std::string& builtin) {
    return of_pets(of_agents(lower(expr), expr.where), expr.where, builtin);
}

Set Sets::of_one_or_more(const Expr& expr) {
    if (expr.is_set()) return of_agents(lower(expr), expr.where);
    const Value value = operands_.value(expr);
    if (value.type.kind != Kind::reference || value.type.tables.empty())
        return of_agents(from(value, expr), expr.where);
    const Value agent = references_.living(value);
    return agent_lists_.subset(
        {.tables = agent.type.tables}, references_.is_someone(agent), [&](ListId list) {
            references_.for_agent(agent, [&](const Agent& member) { agent_lists_.push(list, member); });
        });
}

Set Sets::of_pets(Set members, Location where, const std::string& builtin) const {
    if (program_[members.tables.front()].is_breed()) return members;
    diagnostics_.refuse(where, fmt::format("`{}` needs a set of pets here, but these are {}", builtin,
                                           program_[members.tables.front()].name));
}

Set Sets::from(const Value& value, const Expr& expr) {
    if (value.type.kind == Kind::set) return *value.set;
    if (value.type.kind == Kind::list)
        return list_sets_.of(operands_.require_list(value, expr.where, "a query's source"));

    std::string hint = "a set is a breed's name, `pets`, `patches`, or a query over one of them";
    if (const Global* breed = symbols_.find_global(expr.text); breed != nullptr && breed->is_a_table())
        hint = "a field or `let` of that name hides the breed; rename it";
    if (value.type.kind == Kind::reference)
        hint = "one agent needs no query: read its field, as in `prey.energy`";
    diagnostics_.refuse(expr.where,
                        "a set or a list is needed here, but this is " + types_.describe(value.type), hint);
}

}  // namespace shoal::check
