// The measures of a whole group, with a value for each frame. Of no animals, each is NaN.
#pragma once

#include "measures/frames.hpp"

namespace shoal::measures {

std::vector<double> polarization(const Frames& frames);

// On a wrapped axis it is the circular mean.
std::vector<Vec> centroids(const Frames& frames);

// The mean of the unit vector from the centroid, crossed with the unit velocity. Its length is the milling.
std::vector<Vec> rotations(const Frames& frames);

// That of a vector too short to have a direction is zero, as it is in Pets.
Vec unit(const Vec& vector);

Vec mean_of(std::span<const Vec> vectors);

}  // namespace shoal::measures
