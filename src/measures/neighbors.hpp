// The measures that look around each animal.
#pragma once

#include "measures/frames.hpp"

namespace shoal::measures {

// For each row. It is NaN for a gap, and for an animal that is alone in its frame.
std::vector<double> nearest_distances(const Frames& frames);

// For each row. Each frame's clusters are numbered from 0, and a gap has -1.
std::vector<std::int64_t> cluster_labels(const Frames& frames, double radius);

struct NeighborMap {
    std::vector<std::int64_t> counts;  // row by row from behind to ahead, and from left to right
    std::int64_t viewers = 0;          // the animals that were moving, and so faced some way
};

// Of the neighbours within reach, in a square of that many bins a side. In 3D, each is seen from above the
// animal's back.
NeighborMap neighbor_map(const Frames& frames, const Rows& velocities, double reach, std::size_t bins);

}  // namespace shoal::measures
