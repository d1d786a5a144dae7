// The arithmetic of offsets, distances and cells. Where `Number` is a template parameter, generated code is
// made from the same definition.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "maths/primitives.hpp"
#include "shoal/topology.hpp"

namespace shoal::space {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// Positions held as columns. Axes beyond the world's dimension are null.
struct Points {
    std::array<const double*, 3> axes{};
    const std::int64_t* ids = nullptr;  // break ties; null means that a point's index is its id
    std::size_t size = 0;
    const std::uint8_t* dead = nullptr;  // flags the points to leave out; null means that there are none
    std::size_t deaths = 0;

    [[nodiscard]] bool is_dead(std::size_t i) const { return dead != nullptr && dead[i] != 0; }
    [[nodiscard]] std::size_t population() const { return size - deaths; }
    [[nodiscard]] Vec at(std::size_t i) const { return {axes[0][i], axes[1][i], axes[2] ? axes[2][i] : 0}; }
    [[nodiscard]] std::int64_t id(std::size_t i) const { return ids ? ids[i] : static_cast<std::int64_t>(i); }
};

// A copy of some positions, as columns.
class PointColumns {
public:
    PointColumns(std::span<const Vec> positions, int dimensions) {
        for (int a = 0; a < dimensions; ++a) {
            for (const Vec& position : positions) axes_[a].push_back(position[a]);
        }
    }

    [[nodiscard]] Points points() const {
        return {{axes_[0].data(), axes_[1].data(), axes_[2].empty() ? nullptr : axes_[2].data()},
                nullptr,
                axes_[0].size()};
    }

private:
    std::array<std::vector<double>, 3> axes_;
};

// The gap between two coordinates of a wrapped axis, taken the short way round.
template <class Number>
Number short_way(Number gap, Number length) {
    using maths::select;
    const Number half = length * 0.5;
    // Subtracting +0 changes nothing, not even a -0.
    return gap - (select(gap >= half, length, 0.0) - select(gap < -half, length, 0.0));
}

// A coordinate in cells, brought into [0, last]. NaN becomes 0.
template <class Number>
Number clamp_to_cells(Number scaled, Number last) {
    using maths::select;
    const Number positive = select(scaled > 0.0, scaled, 0.0);
    return select(positive < last, positive, last);
}

// Subtracting the origin can round a value at the very end of one patch into the next. This detects that.
template <class Number>
auto is_rounded_up(Number origin, Number patch, Number value) {
    return origin + patch > value;
}

// Whether a search of the patches along a wrapped axis might meet one from both sides.
template <class Number>
auto goes_round(Number reach, Number patches) {
    return reach * 2.0 + 3.0 > patches;
}

// A number that sorts offsets as their lengths do, without a square root.
inline double rank_of(const Vec& offset, Metric metric) {
    const auto [x, y, z] = offset;
    if (metric == Metric::manhattan) return std::abs(x) + std::abs(y) + std::abs(z);
    if (metric == Metric::chebyshev) return std::max({std::abs(x), std::abs(y), std::abs(z)});
    return x * x + y * y + z * z;
}

inline double rank_of_radius(double radius, Metric metric) {
    return metric == Metric::euclidean ? radius * radius : radius;
}

// How far along one axis something of that rank can be.
inline double reach_of_rank(double rank, Metric metric) {
    return metric == Metric::manhattan || metric == Metric::chebyshev ? rank : std::sqrt(rank);
}

// Whether an offset is no more than a difference per axis, taken the short way on wrapped ones.
inline bool is_regular(const Topology& topology) {
    const auto is_pole = [](const Axis& axis) { return axis.edge == Edge::offset_reflect; };
    return topology.confines && std::ranges::none_of(topology.axes, is_pole);
}

// A point that a search for the nearest has found.
struct Found {
    double rank;
    std::int64_t id;
    std::int32_t index;

    bool operator<(const Found& other) const {
        return rank == other.rank ? id < other.id : rank < other.rank;
    }
};

}  // namespace shoal::space
