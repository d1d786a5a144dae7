// The code of the `world:` section, which works out the bounds from the params.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class WorldBounds : Part {
public:
    WorldBounds(const Foundations& foundations, Operands& operands)
        : Part(foundations), operands_(operands) {}

    void lower_section();

    // The rest of that section, which has to wait until every array is known.
    void lower_array_sizes();

private:
    struct Ends {
        Reg lo;
        Reg hi;
    };

    Ends written_ends(int axis);
    Ends given_ends(const Axis& given, Ends written);

    Operands& operands_;
};

}  // namespace shoal::check
