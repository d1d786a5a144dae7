// Adds filters to a set's description. Their operands are lowered here, once; a `where` waits for the loop.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/operands.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class Filters : Part {
public:
    Filters(const Foundations& foundations, Faults& faults, Geometry& geometry, Agents& agents,
            Operands& operands, ExpressionLowering& expression_lowering)
        : Part(foundations),
          faults_(faults),
          geometry_(geometry),
          agents_(agents),
          operands_(operands),
          expression_lowering_(expression_lowering) {}

    // `filter` is an `other`, `where`, `here`, `in-cone`, `in-radius` or `in-square`.
    void add(Set& members, const Expr& filter);

    void add_here(Set& members, Reg patch);

    // The patches have no filters.
    void add_on(Set& members, const Set& patches);

    // A radius or a square. Unless it is `around` a point, it is around the current agent.
    void add_reach(Set& members, Filter::Kind kind, Reg radius, Location where, const Expr* around = nullptr);

    void require_radius(Reg radius);

    // These refuse links, and the second refuses zones too.
    void need_positions(const Set& members, Location where) const;
    void need_a_patch_each(const Set& members, Location where) const;

private:
    void add_cone(Set& members, const Expr& filter);
    Regs centre_of(const Expr& around);

    Faults& faults_;
    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    ExpressionLowering& expression_lowering_;
};

}  // namespace shoal::check
