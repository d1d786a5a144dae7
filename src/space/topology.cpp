#include "shoal/topology.hpp"

#include <fmt/format.h>

#include "shoal/error.hpp"
#include "space/geometry.hpp"

namespace shoal {
namespace {

double wrapped(double value, const Axis& axis) {
    if (value >= axis.lo && value < axis.hi) return value;
    const double length = axis.length();
    double moved = value < axis.lo ? value + length : value - length;
    if (moved < axis.lo || moved > axis.hi) {
        const double rest = std::fmod(value - axis.lo, length);
        moved = axis.lo + (rest < 0 ? rest + length : rest);
    }
    // A value just below the upper bound can round up to it, and must then wrap.
    return moved >= axis.lo && moved < axis.hi ? moved : axis.lo;
}

struct Mirrored {
    double value;
    bool reversed;
};

Mirrored bounced(double value, const Axis& axis) {
    const double length = axis.length();
    if (length == 0) return {axis.lo, true};
    const double overshoot = value < axis.lo ? axis.lo - value : value - axis.hi;
    double rest = std::fmod(overshoot, 2 * length);
    if (rest == 0) rest = 2 * length;
    const bool reversed = rest <= length;
    const double inward = reversed ? rest : 2 * length - rest;
    const double result = value < axis.lo ? axis.lo + inward : axis.hi - inward;
    return {std::clamp(result, axis.lo, axis.hi), reversed};
}

// HASH mirrors about lo and about hi - 1/2, so a round trip is 2 * length - 1.
Mirrored reflected(double value, const Axis& axis) {
    const double round_trip = 2 * axis.length() - 1;
    if (round_trip <= 0) return {axis.lo, true};
    if (value < axis.lo - round_trip) value = axis.lo - std::fmod(axis.lo - value, round_trip);
    if (value >= axis.hi + round_trip) value = axis.hi + std::fmod(value - axis.hi, round_trip);
    bool reversed = false;
    for (int turns = 0; turns < 4 && (value < axis.lo || value >= axis.hi); ++turns) {
        value = value < axis.lo ? 2 * axis.lo - value : 2 * axis.hi - value - 1;
        reversed = !reversed;
    }
    return {value >= axis.lo && value < axis.hi ? value : axis.lo, reversed};
}

Vec direct_offset(const Topology& topology, const Vec& from, const Vec& to) {
    Vec offset{};
    for (int a = 0; a < topology.dimensions; ++a) {
        const Axis& axis = topology.axes[a];
        offset[a] = to[a] - from[a];
        if (axis.edge == Edge::wrap) offset[a] = space::short_way(offset[a], axis.length());
    }
    return offset;
}

}  // namespace

std::optional<Metric> metric_named(std::string_view name) {
    if (name == "euclidean") return Metric::euclidean;
    if (name == "euclidean_squared") return Metric::euclidean_squared;
    if (name == "manhattan" || name == "taxicab") return Metric::manhattan;
    if (name == "chebyshev" || name == "conway") return Metric::chebyshev;
    return std::nullopt;
}

Topology Topology::box(const Vec& size, Edge edge) {
    Topology topology{.dimensions = size[2] == 0 ? 2 : 3};
    for (int a = 0; a < topology.dimensions; ++a) topology.axes[a] = {0, size[a], edge};
    topology.validate();
    return topology;
}

void Topology::validate() const {
    if (dimensions != 2 && dimensions != 3) throw InputError("a world has 2 or 3 dimensions");
    if (search_radius && !(*search_radius >= 0)) throw InputError("the search radius must be 0 or more");
    for (int a = 0; a < dimensions; ++a) {
        const Axis& axis = axes[a];
        const auto refuse = [&](std::string_view why) {
            throw InputError(fmt::format("the {} axis {}", "xyz"[a], why));
        };
        if (!(axis.lo < axis.hi)) refuse("must end above where it starts");
        const bool needs_both_ends = axis.edge == Edge::wrap || axis.edge == Edge::bounce;
        if (needs_both_ends && !std::isfinite(axis.length())) refuse("needs finite bounds for its edge rule");
        if (axis.edge == Edge::offset_reflect && (a == 0 || axes[a - 1].edge != Edge::wrap)) {
            refuse("has poles, so the axis before it must wrap");
        }
    }
}

std::string_view name_of(Metric metric) {
    return std::array{"euclidean", "euclidean_squared", "manhattan", "chebyshev"}.at(
        static_cast<std::size_t>(metric));
}

std::string_view name_of(Edge edge) {
    return std::array{"open", "clamp", "wrap", "bounce", "reflect", "offset_reflect"}.at(
        static_cast<std::size_t>(edge));
}

Vec Topology::fold(Vec point) const {
    for (int a = 0; a < dimensions; ++a) {
        if (axes[a].edge == Edge::wrap && std::isfinite(point[a])) point[a] = wrapped(point[a], axes[a]);
    }
    return point;
}

Vec Topology::offset(const Vec& from, const Vec& to) const {
    const Vec start = fold(from);
    const Vec end = fold(to);
    Vec best = direct_offset(*this, start, end);
    for (int a = 1; a < dimensions; ++a) {
        if (axes[a].edge != Edge::offset_reflect) continue;
        for (const double beyond_pole : {2 * axes[a].lo - end[a], 2 * axes[a].hi - end[a] - 1}) {
            Vec image = end;
            image[a] = beyond_pole;
            image[a - 1] += axes[a - 1].length() / 2;
            const Vec across = direct_offset(*this, start, fold(image));
            if (space::rank_of(across, metric) < space::rank_of(best, metric)) best = across;
        }
    }
    return best;
}

double Topology::length(const Vec& offset) const {
    const double rank = space::rank_of(offset, metric);
    return metric == Metric::euclidean ? std::sqrt(rank) : rank;
}

Placement Topology::place(const Vec& position) const {
    Placement placed{position};
    if (!confines) return placed;
    // Backwards, because crossing a pole moves the axis before it.
    for (int a = dimensions - 1; a >= 0; --a) {
        const Axis& axis = axes[a];
        double& value = placed.position[a];
        const bool holds_hi = axis.edge == Edge::clamp || axis.edge == Edge::bounce;
        const bool outside = value < axis.lo || (holds_hi ? value > axis.hi : value >= axis.hi);
        if (axis.edge == Edge::open || !outside) continue;
        placed.corrected = true;
        if (axis.edge == Edge::clamp) {
            value = std::clamp(value, axis.lo, axis.hi);
        } else if (axis.edge == Edge::wrap) {
            value = wrapped(value, axis);
        } else {
            const Mirrored result = axis.edge == Edge::bounce ? bounced(value, axis) : reflected(value, axis);
            value = result.value;
            placed.mirrored[a] = result.reversed;
            if (axis.edge == Edge::offset_reflect && result.reversed) {
                placed.position[a - 1] += axes[a - 1].length() / 2;
            }
        }
    }
    return placed;
}

Vec Topology::step_towards(const Vec& from, const Vec& to, double most) const {
    const Vec way = offset(from, to);
    const double length = std::sqrt(space::rank_of(way, Metric::euclidean));
    if (length <= most) return place(to).position;
    Vec moved = from;
    for (int a = 0; a < dimensions && most > 0; ++a) moved[a] += way[a] * (most / length);
    return place(moved).position;
}

}  // namespace shoal
