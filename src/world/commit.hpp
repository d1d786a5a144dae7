// The end of a simultaneous block: additions are applied, and then pets are born, each in a fixed order.
#pragma once

#include "world/world.hpp"

namespace shoal::world {

// An ask's deferred additions, in the order in which they are applied.
std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask);

// Applies all that the workers of the ask have deferred.
void commit(World& world, const std::vector<const ir::Inst*>& deferrals, std::span<Worker* const> workers);

}  // namespace shoal::world
