#include "check/queries/builtin_sets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/result_constants.hpp"
#include "base/text.hpp"
#include "check/declarations/world_settings.hpp"

namespace shoal::check {

std::optional<Set> BuiltinSets::lower(const Expr& expr) {
    if (expr.text == "neighbors-at") return neighbors_at(expr);
    if (expr.is_name("neighbors8")) return patch_neighbors(ir::all_directions, expr);
    if (expr.is_name("neighbors4")) return patch_neighbors(ir::axis_directions, expr);
    if (expr.is_name("patches")) {
        symbols_.need_patches(expr.where, "`patches`");
        return Set{.tables = {ir::patch_table}};
    }
    if (expr.is_name("patches-in")) return patches_in(current_zone(expr.where));
    if (expr.is_name("links")) {
        if (program_.link_breeds.empty())
            diagnostics_.refuse(expr.where, "this model has no links", "declare a breed under `links:`");
        return Set{.tables = program_.link_breeds};
    }
    if (!expr.is_name("pets") && !expr.is_name("neighbors")) return std::nullopt;
    if (program_.breeds.empty())
        diagnostics_.refuse(expr.where, "this model has no pets", "declare a breed under `pets:`");
    Set members{.tables = program_.breeds};
    if (expr.is_name("neighbors"))
        filters_.add_reach(members, Filter::Kind::radius, search_radius(expr.where), expr.where);
    return members;
}

Set BuiltinSets::neighbors_at(const Expr& call) {
    return patch_neighbors(directions_named(call.args), call);
}

Set BuiltinSets::patch_neighbors(ir::Directions directions, const Expr& expr) {
    const std::string what = fmt::format("`{}`", expr.text);
    symbols_.need_patches(expr.where, what);
    return {.base = Set::Base::neighbors,
            .tables = {ir::patch_table},
            .directions = directions,
            .patch = agents_.patch_under(agents_.current(expr.where, what))};
}

Agent BuiltinSets::current_zone(Location where) const {
    const std::optional<Agent> zone = scope_->self;
    if (!zone || !program_[zone->table].is_zones()) {
        diagnostics_.refuse(
            where, "`patches-in` is for zones, but " + types_.describe_current_agent(),
            "use it inside a block such as `districts:`, or write `zone-at(districts).patches-in`");
    }
    return *zone;
}

Set BuiltinSets::patches_in(const Agent& zone) {
    const ir::ZoneColumns columns = program_[zone.table].zone;
    Set tile{.base = Set::Base::tile, .tables = {ir::patch_table}};
    tile.full_side = b_.to_number(b_.input(program_.input_for(columns.tile), ir::Type::integer));
    Regs corner;
    for (int a = 0; a < 2; ++a) {
        corner.push_back(agents_.load(zone, columns.corner.plus(a)));
        const Reg half = b_.subtract(agents_.load(zone, columns.centre.plus(a)), corner[a]);
        tile.sides.push_back(b_.op(Op::to_integer, {b_.add(b_.add(half, half), b_.number(1))}));
    }
    tile.patch = geometry_.patch_under(corner);
    return tile;
}

ir::Directions BuiltinSets::directions_named(const std::vector<Expr>& arguments) const {
    if (arguments.empty())
        diagnostics_.refuse(b_.where, "this needs a way", "write `neighbors-at(top, left)`");
    std::vector<std::string> known;
    known.reserve(patch_directions.size());
    for (const PatchDirection& direction : patch_directions) known.emplace_back(direction.name);

    ir::Directions directions;
    for (const Expr& name : arguments) {
        const auto found = std::ranges::find(known, name.text);
        if (name.kind != Expr::Kind::name || found == known.end()) {
            diagnostics_.refuse(name.where, "this is not a way to a neighbouring patch",
                                suggest_or_list(name.text, known));
        }
        directions.bits |= 1 << (found - known.begin());
    }
    return directions;
}

// The agent's own field comes first, then a topology that the caller gave, and then the `world:` section.
Reg BuiltinSets::search_radius(Location where) {
    constexpr std::string_view role = "the search radius";
    const Agent agent = agents_.current(where, "`neighbors`");
    if (const Member* own = symbols_.find_member(agent.table, "search-radius"))
        return operands_.convert(agents_.read(agent, *own, where), {Kind::number}, where, role).reg();
    if (const std::optional<double> given = program_.world.topology.search_radius) return b_.number(*given);
    if (const syntax::Setting* radius = find_world_setting(model_, "search-radius"))
        return operands_.of_params(radius->values[0], {Kind::number}, role).reg();
    diagnostics_.refuse(where, "`neighbors` needs a search radius",
                        "add `search-radius: 5` under `world:`; for the patches around, write `neighbors8`");
}

}  // namespace shoal::check
