// The groups that chains of distances up to a radius join some points into.
#pragma once

#include <span>
#include <vector>

#include "shoal/topology.hpp"

namespace shoal::space {

// Each point's group. They are numbered from 0, in the order of their first points.
std::vector<std::int32_t> label_clusters(const Topology& topology, std::span<const Vec> positions,
                                         double radius);

std::size_t count_clusters(const Topology& topology, std::span<const Vec> positions, double radius);

}  // namespace shoal::space
