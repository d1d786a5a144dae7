// The links that a simultaneous block makes and removes, which change when it ends.
#pragma once

#include "world/world.hpp"

namespace shoal::world {

// First the links of pets that have died in the ask go. Then its agents' changes are made, in order of their
// ids. What a new link's block has added to others is deferred as any addition is, if the link is really
// made.
void change_links(World& world, const ir::Inst& ask, std::span<Worker* const> workers);

}  // namespace shoal::world
