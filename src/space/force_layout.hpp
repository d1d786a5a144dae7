// One step of Fruchterman and Reingold's layout (1991): edges pull, all nodes push each other apart, and the
// middle draws them in.
#pragma once

#include "base/threads.hpp"
#include "shoal/topology.hpp"
#include "space/graph.hpp"

namespace shoal::space {

// The points are shares of the world along each axis, from 0 to 1, and stay so.
std::vector<Vec> step_force_layout(const Graph& graph, std::span<const Vec> points, int dimensions,
                                   Threads& threads);

}  // namespace shoal::space
