// Animals frame by frame, as every measure takes them.
#pragma once

#include <atomic>
#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "base/threads.hpp"
#include "shoal/topology.hpp"

namespace shoal::measures {

// Rows of two or three numbers, end to end. A row with a NaN is a gap.
struct Rows {
    std::span<const double> values;
    int width = 2;

    [[nodiscard]] Vec at(std::size_t row) const {
        const double* first = &values[row * width];
        return {first[0], first[1], width == 3 ? first[2] : 0};
    }

    [[nodiscard]] bool has(std::size_t row) const {
        const auto [x, y, z] = at(row);
        return !std::isnan(x) && !std::isnan(y) && !std::isnan(z);
    }
};

// The animals of one frame that have all that a measure needs.
struct Group {
    std::vector<Vec> positions;
    std::vector<Vec> velocities;
    std::vector<std::uint32_t> rows;  // that they came from
};

// A measure leaves out an animal that lacks any of what is here, so it is given only what it needs. It throws
// Interrupted once `stop` is true.
struct Frames {
    Topology topology;  // with as many dimensions as the rows have
    Rows positions;     // either may be empty
    Rows velocities;
    std::span<const std::uint32_t> starts;  // each frame's first row, and then the count of rows
    const std::atomic<bool>& stop;

    [[nodiscard]] std::size_t count() const { return starts.size() - 1; }
    [[nodiscard]] std::size_t rows() const { return starts.back(); }

    // The frames are dealt into parts in a way that does not depend on the machine, so that sums which are
    // kept for each part, and added in order, have the same bits everywhere.
    [[nodiscard]] std::size_t parts() const { return std::min<std::size_t>(count(), 64); }

    // The frames of one part are visited in order. With many parts, each has a thread to itself; with few,
    // each visit is given them all.
    using Visit = std::function<void(std::size_t part, std::size_t frame, const Group&, Threads&)>;
    void for_each(const Visit& visit) const;

    // The topology's bounds, which on an axis with no seam are widened or completed to hold every animal.
    [[nodiscard]] std::array<Axis, 3> window() const;
};

}  // namespace shoal::measures
