// What becomes of a move among walls.
#pragma once

#include "shoal/topology.hpp"

namespace shoal::space {

// A move is followed across seams and bounces for about this many times the world's size.
inline constexpr int most_laps_of_a_move = 1000;

struct WallStop {
    Vec end{};  // before the edge rules are applied
    bool is_blocked = false;
    bool is_too_long = false;
};

struct Move {
    Vec from{};
    Vec way{};
    Vec end{};  // if nothing stops it. It may be across a seam from `from + way`

    [[nodiscard]] Vec after(double share) const {
        return {from[0] + way[0] * share, from[1] + way[1] * share, 0};
    }
};

}  // namespace shoal::space
