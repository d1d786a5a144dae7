// Adds filters to a set's description. Their operands are lowered here, once; a `where` waits for the loop.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/faults.hpp"
#include "check/geometry.hpp"
#include "check/operands.hpp"
#include "check/recursion.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class Filters {
public:
    Filters(const Scope& scope, const Diagnostics& diagnostics, const Symbols& symbols, Builder& builder,
            Faults& faults, Geometry& geometry, Agents& agents, Operands& operands,
            ExpressionLowering& expression_lowering)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          faults_(faults),
          geometry_(geometry),
          agents_(agents),
          operands_(operands),
          expression_lowering_(expression_lowering) {}

    // `filter` is an `other`, `where`, `here`, `in-cone`, `in-radius` or `in-square`.
    void add(Set& members, const Expr& filter);

    void add_here(Set& members, Reg patch);

    // A radius or a square. Unless it is `around` a point, it is around the current agent.
    void add_reach(Set& members, Filter::Kind kind, Reg radius, Location where, const Expr* around = nullptr);

    void require_radius(Reg radius);

private:
    void add_cone(Set& members, const Expr& filter);
    Regs centre_of(const Expr& around);

    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Faults& faults_;
    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    ExpressionLowering& expression_lowering_;
};

}  // namespace shoal::check
