// How much the number of animals differs from place to place.
#pragma once

#include "measures/frames.hpp"

namespace shoal::measures {

struct Fluctuation {
    double mean = NAN;
    double deviation = NAN;
};

// Of the count in the boxes of that side which fit whole in the window, from its low corner, in every frame
// that has an animal. Throws InputError if the boxes are too many to number.
Fluctuation number_fluctuation(const Frames& frames, const std::array<Axis, 3>& window, double side);

}  // namespace shoal::measures
