// What the world section does for `walls:` and `zones:`, which are fixed at setup as the bounds are.
#pragma once

#include "check/agents/operands.hpp"

namespace shoal::check {

class WorldShapes : Part {
public:
    WorldShapes(const Foundations& foundations, Faults& faults, Operands& operands)
        : Part(foundations), faults_(faults), operands_(operands) {}

    void lower_section();

private:
    void check_world(Location where) const;
    void lower_wall(const Expr& shape);
    Regs point(const Expr& written);
    void require(Reg holds, Location where, const std::string& rule, Reg value);

    Faults& faults_;
    Operands& operands_;
};

}  // namespace shoal::check
