// From a set as it is written to a description of it. Operands are worked out here, once.
#include "check/checker.hpp"
#include "check/intrinsics.hpp"

namespace shoal::check {

const Filter* Set::local_filter() const {
    const auto here = std::ranges::find(filters, Filter::Kind::here, &Filter::kind);
    const auto found = here != filters.end() ? here : std::ranges::find_if(filters, &Filter::is_local);
    return found == filters.end() ? nullptr : &*found;
}

Value Checker::set_value(Set members) {
    if (context_.params_only) refuse(b_.where, "only params can be used here, and no queries");
    return {.type = {Kind::set}, .set = std::make_shared<Set>(std::move(members))};
}

Set Checker::set(const Expr& expr) {
    const Restore place(b_.where, context_.in_prelude() ? model_place_ : expr.where);
    if (expr.kind == Expr::Kind::few) return few(expr);
    if (expr.kind != Expr::Kind::other && expr.kind != Expr::Kind::filter) {
        const Value value = expression(expr);
        if (value.type.kind == Kind::set) return *value.set;
        const Global* hidden = find_global(expr.text);
        std::string hint = "a set is a breed's name, `pets`, `patches`, or a query over one of them";
        if (hidden != nullptr && hidden->is == Global::Is::breed)
            hint = "a field or `let` of that name hides the breed; rename it";
        if (value.type.kind == Kind::reference)
            hint = "to change one agent, assign to its field, as in `prey.energy := 0`";
        refuse(expr.where, "a set of agents is needed here, but this is " + describe(value.type), hint);
    }
    Set members = set(expr.args[0]);
    if (expr.kind == Expr::Kind::filter) {
        add_filter(members, expr);
    } else {
        members.filters.push_back(
            {.kind = Filter::Kind::without, .agent = current_agent(expr.where, "`other`")});
    }
    return members;
}

std::optional<Set> Checker::builtin_set(const Expr& expr) {
    const std::string what = fmt::format("`{}`", expr.text);
    if (expr.text == "neighbors-at") return ways_from_here(ways_named(expr.args), expr.where, what);
    if (expr.is_name("neighbors8")) return ways_from_here(ir::all_directions, expr.where, what);
    if (expr.is_name("neighbors4")) return ways_from_here(ir::axis_directions, expr.where, what);
    if (expr.is_name("patches")) {
        need_patches(expr.where, what);
        return Set{.tables = {ir::patch_table}};
    }
    if (!expr.is_name("pets") && !expr.is_name("neighbors")) return std::nullopt;
    if (model_.breeds.empty()) refuse(expr.where, "this model has no pets", "declare a breed under `pets:`");
    Set members{.tables = program_.breeds};
    if (expr.is_name("neighbors"))
        add_reach(members, Filter::Kind::radius, search_radius(expr.where), expr.where, nullptr);
    return members;
}

Set Checker::ways_from_here(ir::Directions ways, Location where, std::string_view what) {
    need_patches(where, what);
    return {.base = Set::Base::neighbors,
            .tables = {ir::patch_table},
            .directions = ways,
            .patch = patch_under(current_agent(where, what))};
}

ir::Directions Checker::ways_named(const std::vector<Expr>& names) {
    std::vector<std::string> known;
    known.reserve(patch_directions.size());
    for (const PatchDirection& way : patch_directions) known.emplace_back(way.name);
    if (names.empty()) refuse(b_.where, "this needs a way", "write `neighbors-at(top, left)`");
    ir::Directions ways;
    for (const Expr& name : names) {
        const auto found = std::ranges::find(known, name.text);
        if (name.kind != Expr::Kind::name || found == known.end()) {
            refuse(name.where, "this is not a way to a neighbouring patch",
                   suggest_or_list(name.text, known));
        }
        ways.bits |= 1 << (found - known.begin());
    }
    return ways;
}

void Checker::add_filter(Set& members, const Expr& filter) {
    const std::string what = fmt::format("`{}`", filter.text);
    if (filter.text == "where") {
        members.filters.push_back({.condition = &filter.args[1]});
    } else if (filter.text == "here") {
        need_patches(filter.where, what);
        add_here(members, patch_under(current_agent(filter.where, what)));
    } else if (filter.text == "in-cone") {
        const Agent pet = current_pet(filter.where, what);
        const Value angle = number_value(number(filter.args[1], "a cone's angle"));
        members.filters.push_back({.kind = Filter::Kind::cone,
                                   .amount = call_prelude("core-cone-cosine", {angle}).reg(),
                                   .centre = position_of(pet),
                                   .facing = motion_of(pet).parts});
        if (members.around.empty()) leave_out_self(members);
    } else {
        const Filter::Kind kind = filter.text == "in-radius" ? Filter::Kind::radius : Filter::Kind::square;
        add_reach(members, kind, number(filter.args[1], "a radius"), filter.where,
                  filter.args.size() > 2 ? &filter.args[2] : nullptr);
    }
}

void Checker::check_radius(Reg radius) {
    check_that(b_.at_most(b_.number(0), radius), "a radius must be 0 or more, but this one is {}", radius);
}

Regs Checker::centre_of(const Expr& around) {
    const bool is_coordinates = around.kind == Expr::Kind::call && around.text.empty();
    const Value given =
        is_coordinates ? Intrinsics::all().at("vec").lower(*this, around) : expression(around);
    Regs centre = convert(given, {Kind::point}, around.where, "the centre").parts;
    for (const Reg part : centre)
        check_that(b_.is_finite(part), "the centre of a query must be finite, but it has {}", part);
    return centre;
}

void Checker::add_reach(Set& members, Filter::Kind kind, Reg radius, Location where, const Expr* around) {
    check_radius(radius);
    if (around == nullptr && !context_.self) {
        refuse(where, "this query has no centre, since there is no current agent here",
               "ask it inside an agent's block, or add `around (x, y)`");
    }
    const Regs centre = around != nullptr ? centre_of(*around) : position_of(current_agent(where, ""));
    members.filters.push_back({.kind = kind, .amount = radius, .centre = centre});
    if (around == nullptr) return leave_out_self(members);
    if (members.around.empty()) members.around = centre;
}

void Checker::add_here(Set& members, Reg patch) {
    members.filters.push_back(
        {.kind = Filter::Kind::here, .amount = patch, .centre = position_of({ir::patch_table, patch})});
}

void Checker::leave_out_self(Set& members) const {
    if (context_.self && context_.self->is_pet())
        members.filters.push_back({.kind = Filter::Kind::without, .agent = *context_.self});
}

}  // namespace shoal::check
