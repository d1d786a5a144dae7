#pragma once

#include <span>

#include "shoal/topology.hpp"

namespace shoal::space {

// The number of groups that chains of distances up to `radius` join the points into.
std::size_t count_clusters(const Topology& topology, std::span<const Vec> positions, double radius);

}  // namespace shoal::space
