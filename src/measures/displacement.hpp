// The measures that follow each animal through time. `animals` numbers the animal of each row, in ascending
// order within each frame.
#pragma once

#include "measures/frames.hpp"

namespace shoal::measures {

// In rows like the positions': the change to the next frame, over the time until it. It is NaN if the animal
// is not in that frame.
std::vector<double> velocities_of(const Frames& frames, std::span<const std::uint32_t> animals,
                                  std::span<const double> intervals);

// For each lag, which counts frames. An animal that crosses a seam goes on, and does not jump back.
std::vector<double> mean_squared_displacement(const Frames& frames, std::span<const std::uint32_t> animals,
                                              std::span<const std::int64_t> lags);

}  // namespace shoal::measures
