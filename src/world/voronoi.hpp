// Pets as the sites of a Voronoi diagram.
#pragma once

#include "world/world.hpp"

namespace shoal::world {

// Makes the diagram of a whole breed, unless it is up to date. Threads need this before they search it.
void ready_voronoi(World& world, ir::TableId breed);

}  // namespace shoal::world
