// What a random scatter would give, against which g(r) is judged.
#pragma once

#include <array>

#include "shoal/topology.hpp"

namespace shoal::measures {

// The chance that two points, each anywhere in the window, are less than that distance apart. It allows for
// the window's edges and seams, and passes over an axis of no length.
double chance_within(double distance, const std::array<Axis, 3>& window, Metric metric);

}  // namespace shoal::measures
