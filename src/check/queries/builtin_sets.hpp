// The sets that every model has: `pets`, `patches`, `links`, and the kinds of neighbours.
#pragma once

#include <array>

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/filters.hpp"

namespace shoal::check {

class BuiltinSets : Part {
public:
    static constexpr auto names = std::to_array<std::string_view>(
        {"pets", "patches", "links", "patches-in", "neighbors", "neighbors4", "neighbors8", "neighbors-at"});

    BuiltinSets(const Foundations& foundations, Geometry& geometry, Agents& agents, Operands& operands,
                Filters& filters)
        : Part(foundations), geometry_(geometry), agents_(agents), operands_(operands), filters_(filters) {}

    // The set that a name or a call stands for, if it is one of these.
    std::optional<Set> lower(const Expr& expr);

    // The patches next to the current agent's, in the directions that a call's arguments name.
    Set neighbors_at(const Expr& call);

    Set patches_in(const Agent& zone);

private:
    Set patch_neighbors(ir::Directions directions, const Expr& expr);
    [[nodiscard]] ir::Directions directions_named(const std::vector<Expr>& arguments) const;
    [[nodiscard]] Agent current_zone(Location where) const;
    Reg search_radius(Location where);

    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    Filters& filters_;
};

}  // namespace shoal::check
