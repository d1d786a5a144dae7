// Estimates from a sample of the points. They are chosen by id, so their order does not matter.
#pragma once

#include <vector>

#include "space/geometry.hpp"

namespace shoal::space {

// About `wanted` of the points, of which there must be more than that.
std::vector<Vec> sample_of(const Points& points, std::size_t wanted);

// The usual gap between points; 0 if they all coincide, or are too few to tell.
double sampled_spacing(const Points& points, int dimensions);

}  // namespace shoal::space
