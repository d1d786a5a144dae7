#include "measures/correlations.hpp"

#include "measures/order.hpp"
#include "measures/scatter.hpp"
#include "shoal/error.hpp"
#include "space/pair_sums.hpp"

namespace shoal::measures {
namespace {

struct Pooled {
    explicit Pooled(const space::DistanceBins& bins) : sums(bins) {}

    space::PairSums sums;
    double animals = 0;
    double pairs = 0;    // at any distance
    double squares = 0;  // of the fluctuations
};

std::vector<Vec> fluctuations_of(std::vector<Vec> velocities) {
    const Vec mean = mean_of(velocities);
    for (Vec& velocity : velocities) {
        for (int a = 0; a < 3; ++a) velocity[a] -= mean[a];
    }
    return velocities;
}

Pooled pool_pairs(const Frames& frames, std::span<const double> edges) {
    const space::DistanceBins bins(edges, frames.topology.metric);
    std::vector<Pooled> parts(frames.parts(), Pooled(bins));
    frames.for_each([&](std::size_t part, std::size_t, const Group& group, Threads& threads) {
        Pooled& pooled = parts[part];
        const std::vector<Vec> fluctuations = fluctuations_of(group.velocities);
        space::add_pairs(pooled.sums, bins, frames.topology, group.positions, fluctuations, threads,
                         frames.stop);
        const auto count = static_cast<double>(group.positions.size());
        pooled.animals += count;
        pooled.pairs += count * (count - 1) / 2;
        for (const auto& [x, y, z] : fluctuations) pooled.squares += x * x + y * y + z * z;
    });
    Pooled all(bins);
    for (const Pooled& part : parts) {
        all.sums.add(part.sums);
        all.animals += part.animals;
        all.pairs += part.pairs;
        all.squares += part.squares;
    }
    return all;
}

}  // namespace

std::vector<double> pair_correlation(const Frames& frames, std::span<const double> edges) {
    const Topology& topology = frames.topology;
    if (std::ranges::count(topology.axes, Edge::offset_reflect, &Axis::edge) > 0)
        throw InputError(
            "g(r) needs a world with no poles, since a random scatter's distances are not known there");
    const Pooled pooled = pool_pairs(frames, edges);
    const std::array<Axis, 3> window = frames.window();

    std::vector<double> curve;
    double nearer = chance_within(edges.front(), window, topology.metric);
    for (std::size_t slot = 1; slot < edges.size(); ++slot) {
        if (frames.stop) throw Interrupted();
        const double within = chance_within(edges[slot], window, topology.metric);
        const double expected = pooled.pairs * (within - nearer);
        curve.push_back(expected > 0 ? static_cast<double>(pooled.sums.counts[slot]) / expected : NAN);
        nearer = within;
    }
    return curve;
}

std::vector<double> velocity_correlation(const Frames& frames, std::span<const double> edges) {
    const Pooled pooled = pool_pairs(frames, edges);
    std::vector<double> curve;
    for (std::size_t slot = 1; slot < edges.size(); ++slot) {
        const auto pairs = static_cast<double>(pooled.sums.counts[slot]);
        const bool is_known = pairs > 0 && pooled.squares > 0;
        curve.push_back(is_known ? pooled.sums.products[slot] / pairs / (pooled.squares / pooled.animals)
                                 : NAN);
    }
    return curve;
}

double first_zero(std::span<const double> curve, std::span<const double> edges) {
    const auto middle_of = [&](std::size_t bin) { return (edges[bin] + edges[bin + 1]) / 2; };
    std::optional<std::size_t> above;
    for (std::size_t bin = 0; bin < curve.size(); ++bin) {
        if (curve[bin] > 0) above = bin;
        if (above && curve[bin] <= 0)
            return std::lerp(middle_of(*above), middle_of(bin), curve[*above] / (curve[*above] - curve[bin]));
    }
    return NAN;
}

}  // namespace shoal::measures
