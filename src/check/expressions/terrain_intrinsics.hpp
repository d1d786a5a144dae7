// The intrinsics for walls and zones, and for the prelude's reading of patches.
#pragma once

#include "check/agents/operands.hpp"
#include "check/expressions/intrinsic.hpp"

namespace shoal::check {

class TerrainIntrinsics : Part {
public:
    TerrainIntrinsics(const Foundations& foundations, Faults& faults, Geometry& geometry, Agents& agents,
                      Operands& operands)
        : Part(foundations), faults_(faults), geometry_(geometry), agents_(agents), operands_(operands) {}

    static const IntrinsicTable<TerrainIntrinsics>& table();

private:
    struct Stop {
        Regs end;
        Reg is_blocked;
    };

    Stop follow(const Expr& call);
    Value short_of_walls(const Expr& call) { return vector_value(follow(call).end); }
    Value is_blocked(const Expr& call) { return boolean_value(follow(call).is_blocked); }
    Value offset_to_wall(const Expr& call);
    Value is_wall(const Expr& call);
    Value load(const Expr& call);
    Value zone_at(const Expr& call);

    Faults& faults_;
    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
};

}  // namespace shoal::check
