// Curves over the distance between two animals, with a value for each bin. They pool all frames.
#pragma once

#include "measures/frames.hpp"

namespace shoal::measures {

// g(r): the pairs in a bin, over those that a random scatter in the same window would have there. Throws
// InputError if the topology has poles.
std::vector<double> pair_correlation(const Frames& frames, std::span<const double> edges);

// C(r), of the velocities less their frame's mean. It is NaN for a bin with no pairs.
std::vector<double> velocity_correlation(const Frames& frames, std::span<const double> edges);

// Where a curve first falls to zero, between the middles of its bins; NaN if it never does.
double first_zero(std::span<const double> curve, std::span<const double> edges);

}  // namespace shoal::measures
