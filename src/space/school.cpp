#include "shoal/school.hpp"

#include <fmt/format.h>

#include "shoal/error.hpp"
#include "shoal/neighbor_index.hpp"
#include "space/geometry.hpp"

namespace shoal {
namespace {

constexpr double too_short_to_point = 1e-9;
constexpr double same_spot_squared = 1e-12;

void add_scaled(Vec& sum, const Vec& term, double scale) {
    for (std::size_t a = 0; a < sum.size(); ++a) sum[a] += term[a] * scale;
}

Vec unit(const Vec& v) {
    const double length = std::sqrt(detail::square_of(v));
    return length > too_short_to_point ? Vec{v[0] / length, v[1] / length, v[2] / length} : Vec{};
}

}  // namespace

namespace detail {

void keep_nearest(std::vector<Seen>& seen, std::size_t k) {
    const auto end = seen.begin() + static_cast<std::ptrdiff_t>(std::min(k, seen.size()));
    std::ranges::partial_sort(seen, end, {},
                              [](const Seen& one) { return std::pair(square_of(one.away), one.index); });
    seen.erase(end, seen.end());
}

Steering school_with(std::span<const Seen> neighbours, const SchoolOptions& options) {
    const double sep_radius = options.sep_radius.value_or(0.45 * options.perceive);
    Steering result{.n = neighbours.size()};
    for (const Seen& other : neighbours) {
        add_scaled(result.coh, other.away, -1);
        add_scaled(result.ali, unit(other.velocity), 1);
        const double square = square_of(other.away);
        if (square >= sep_radius * sep_radius || square <= same_spot_squared) continue;
        add_scaled(result.sep, other.away, 1 / square);
        ++result.near;
    }
    for (double& part : result.coh) part /= std::max(static_cast<double>(result.n), 1.0);
    for (Vec* rule : {&result.sep, &result.ali, &result.coh}) *rule = unit(*rule);
    add_scaled(result.steer, result.sep, options.sep);
    add_scaled(result.steer, result.ali, options.ali);
    add_scaled(result.steer, result.coh, options.coh);
    return result;
}

Vec flee_from(std::span<const Seen> threats) {
    Vec push{};
    for (const Seen& threat : threats) {
        if (const double square = square_of(threat.away); square > 0)
            add_scaled(push, threat.away, 1 / square);
    }
    return unit(push);
}

Vec forage_among(std::vector<Seen> food) {
    keep_nearest(food, 1);
    Vec pull{};
    for (const Seen& nearest : food) add_scaled(pull, nearest.away, -1);
    return unit(pull);
}

}  // namespace detail

std::vector<Steering> school_all(std::span<const Vec> positions, std::span<const Vec> velocities,
                                 const SchoolOptions& options, const Topology& topology, int threads) {
    if (!velocities.empty() && velocities.size() != positions.size()) {
        throw InputError(
            fmt::format("there are {} positions but {} velocities", positions.size(), velocities.size()));
    }
    const NeighborIndex index(topology, positions, threads);
    const double edge = space::rank_of_radius(options.perceive, topology.metric);
    std::vector<Steering> results(positions.size());
    index.for_each_point([&](std::size_t self) {
        thread_local std::vector<detail::Seen> seen;
        seen.clear();
        for (const std::size_t other :
             options.k ? index.nearest_to(self, *options.k) : index.neighbors_of(self, options.perceive)) {
            const Vec away = topology.offset(positions[other], positions[self]);
            if (options.k || space::rank_of(away, topology.metric) < edge) {
                seen.push_back({away, velocities.empty() ? Vec{} : velocities[other], other});
            }
        }
        results[self] = detail::school_with(seen, options);
    });
    return results;
}

}  // namespace shoal
