#pragma once

#include <cstddef>

namespace shoal::world {

// What one process may use for agents, when that many of them work on this machine at once.
std::size_t memory_limit_among(int processes);

}  // namespace shoal::world
