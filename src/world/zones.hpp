// Zones tile a patch world with squares, row by row from the bottom left.
#pragma once

#include "world/world.hpp"

namespace shoal::world {

// Gives a breed of zones its rows, and fills the columns that say where each is. The patches must exist.
void make_zones(World& world, ir::TableId zones);

// The slot of the zone that has that patch.
std::int64_t zone_over(const World& world, ir::TableId zones, std::int64_t patch);

}  // namespace shoal::world
