// The sets that every model has: `pets`, `patches`, and the kinds of neighbours.
#pragma once

#include <array>

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/filters.hpp"
#include "check/operands.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class BuiltinSets {
public:
    static constexpr auto names = std::to_array<std::string_view>(
        {"pets", "patches", "neighbors", "neighbors4", "neighbors8", "neighbors-at"});

    BuiltinSets(const syntax::Model& model, const ir::Program& program, const Diagnostics& diagnostics,
                const Symbols& symbols, Builder& builder, Agents& agents, Operands& operands,
                Filters& filters)
        : model_(model),
          program_(program),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          agents_(agents),
          operands_(operands),
          filters_(filters) {}

    // The set that a name or a call stands for, if it is one of these.
    std::optional<Set> lower(const Expr& expr);

    // The patches next to the current agent's, in the directions that a call's arguments name.
    Set neighbors_at(const Expr& call);

private:
    Set patch_neighbors(ir::Directions directions, const Expr& expr);
    [[nodiscard]] ir::Directions directions_named(const std::vector<Expr>& arguments) const;
    Reg search_radius(Location where);

    const syntax::Model& model_;
    const ir::Program& program_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Agents& agents_;
    Operands& operands_;
    Filters& filters_;
};

}  // namespace shoal::check
