// Who was seen when: the rows of some tracks, sorted by frame and then by animal.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/threads.hpp"

namespace shoal::tracks {

struct Sightings {
    std::vector<double> frames;  // those that were recorded, in ascending order
    std::vector<double> ids;     // of the animals, likewise

    // Sightings are numbered in their sorted order.
    std::vector<std::uint32_t> starts;   // each frame's first, and then their count
    std::vector<std::uint32_t> rows;     // the row that each came from
    std::vector<std::uint32_t> animals;  // each one's place in `ids`

    // The part of `rows` or of `animals` that is of a frame.
    [[nodiscard]] std::span<const std::uint32_t> in_frame(const std::vector<std::uint32_t>& all,
                                                          std::size_t frame) const {
        return std::span(all).subspan(starts[frame], starts[frame + 1] - starts[frame]);
    }

    // Two rows that have the same animal in the same frame.
    [[nodiscard]] std::optional<std::array<std::uint32_t, 2>> find_repeat() const;
};

// Takes each row's frame and id, none of which is NaN. `more_frames` were recorded too, perhaps with nobody.
Sightings sort_sightings(std::span<const double> frames, std::span<const double> ids,
                         std::span<const double> more_frames, Threads& threads);

}  // namespace shoal::tracks
