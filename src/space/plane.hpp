// A flat world as Voronoi cells see it: unrolled, so that a wrapped axis repeats its sites without end.
#pragma once

#include <bit>

#include "space/geometry.hpp"

namespace shoal::space {

using Vec2 = std::array<double, 2>;

// Whole steps along each axis. Bytes would leave padding in a Site, which makes it slower to copy.
using Steps = std::array<std::int16_t, 2>;

// A point that has a cell, or one of its images. An image keeps the position of its original, since adding
// the world's length would round it.
struct Site {
    Vec2 position;
    std::int32_t index = -1;
    Steps laps{};  // how many lengths of the world it lies from its original

    [[nodiscard]] bool shares_laps_with(const Site& other) const {
        return std::bit_cast<std::int32_t>(laps) == std::bit_cast<std::int32_t>(other.laps);
    }
    [[nodiscard]] bool is_on(const Site& other) const {
        return position == other.position && shares_laps_with(other);
    }
};

// Orders sites along an axis, and those that tie along the other.
inline bool precedes(const Site& a, const Site& b, int axis) {
    const int other = 1 - axis;
    if (a.laps[axis] != b.laps[axis]) return a.laps[axis] < b.laps[axis];
    if (a.position[axis] != b.position[axis]) return a.position[axis] < b.position[axis];
    if (a.laps[other] != b.laps[other]) return a.laps[other] < b.laps[other];
    return a.position[other] < b.position[other];
}

class Plane {
public:
    Plane() = default;
    explicit Plane(const Topology& topology) : topology_(topology) {
        for (Axis& axis : topology_.axes) {
            const bool is_open = axis.edge == Edge::open || (axis.edge != Edge::wrap && !topology.confines);
            if (is_open) axis = {};
        }
    }

    // An axis whose ends do nothing has infinite bounds.
    [[nodiscard]] const Axis& axis(int a) const { return topology_.axes[a]; }
    [[nodiscard]] bool wraps(int a) const { return axis(a).edge == Edge::wrap; }

    [[nodiscard]] Site site_at(const Vec& position, std::int32_t index = -1) const {
        const auto is_inside = [&](int a) { return position[a] >= axis(a).lo && position[a] < axis(a).hi; };
        const Vec folded = is_inside(0) && is_inside(1) ? position : topology_.fold(position);
        return {{folded[0], folded[1]}, index};
    }

    // Each component has the right sign, and is within three roundings of the truth.
    [[nodiscard]] Vec2 offset(const Site& from, const Site& to) const {
        if (!from.shares_laps_with(to)) [[unlikely]]
            return {gap(from, to, 0), gap(from, to, 1)};
        return {to.position[0] - from.position[0], to.position[1] - from.position[1]};
    }

private:
    // Measured to the seam and then on from it, so that all terms have one sign and no digits cancel.
    [[nodiscard]] double gap(const Site& from, const Site& to, int a) const {
        const int laps = to.laps[a] - from.laps[a];
        const double start = from.position[a];
        const double end = to.position[a];
        if (laps == 0) return end - start;
        if (laps > 0) return (axis(a).hi - start) + (end - axis(a).lo) + (laps - 1) * axis(a).length();
        return (axis(a).lo - start) + (end - axis(a).hi) + (laps + 1) * axis(a).length();
    }

    Topology topology_;
};

// A position that is not finite has no cell, and is nobody's neighbour.
inline bool is_in_plane(const Vec& position) {
    return std::isfinite(position[0]) && std::isfinite(position[1]);
}

}  // namespace shoal::space
