// The end of a simultaneous block: links change, additions are applied, and pets are born, each in a fixed
// order.
#pragma once

#include "world/world.hpp"

namespace shoal::world {

// An ask's deferred additions, in the order in which they are applied.
std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask);

// Applies all that the workers of the ask have deferred.
void commit(World& world, const ir::Inst& ask, const std::vector<const ir::Inst*>& deferrals,
            std::span<Worker* const> workers);

}  // namespace shoal::world
