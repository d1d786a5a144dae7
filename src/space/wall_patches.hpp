// Moves among patches of which some are walls.
#pragma once

#include "space/grid.hpp"
#include "space/wall_stop.hpp"

namespace shoal::space {

// `walls` has a flag for each of the grid's patches. The move must be finite.
WallStop stop_at_wall_patches(const Topology& topology, const Grid& patches, const std::uint8_t* walls,
                              const Move& move);

}  // namespace shoal::space
