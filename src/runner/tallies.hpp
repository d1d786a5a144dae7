// Whether a stage is better served by tallies than by an index. No result depends on it.
#pragma once

#include "plan/plan.hpp"
#include "world/world.hpp"

namespace shoal::runner {

bool are_worth_keeping(const plan::Tallies& tallies, const world::World& world, ir::GridId grid, double askers);

}  // namespace shoal::runner
