#include "measures/neighbors.hpp"

#include <mutex>
#include <utility>

#include "measures/order.hpp"
#include "shoal/error.hpp"
#include "space/clusters.hpp"
#include "space/tree.hpp"

namespace shoal::measures {
namespace {

using Points = std::span<const std::int32_t>;

// Calls visit(tree, some points) until all have been given, with neighbours together.
template <class Visit>
void search_around(const Frames& frames, const Group& group, Threads& threads, Visit visit) {
    if (group.positions.empty()) return;
    const space::PointColumns columns(group.positions, frames.topology.dimensions);
    space::Tree tree;
    tree.build(frames.topology, columns.points(), threads);
    threads.for_ranges(group.positions.size(), 1024, [&](std::size_t begin, std::size_t end) {
        if (frames.stop) throw Interrupted();
        visit(tree, Points(tree.order()).subspan(begin, end - begin));
    });
}

// The map of one animal's neighbours.
class View {
public:
    View(const Vec& velocity, double reach, std::size_t bins)
        : ahead_(unit(velocity)), reach_(reach), bins_(bins) {
        right_ = unit({ahead_[1], -ahead_[0], 0});
        if (right_ == Vec{}) right_ = {1, 0, 0};  // it goes straight up or down
    }

    [[nodiscard]] bool faces_a_way() const { return ahead_ != Vec{}; }

    [[nodiscard]] std::size_t cell_of(const Vec& offset) const {
        return bin_along(ahead_, offset) * bins_ + bin_along(right_, offset);
    }

private:
    [[nodiscard]] std::size_t bin_along(const Vec& axis, const Vec& offset) const {
        const double along = axis[0] * offset[0] + axis[1] * offset[1] + axis[2] * offset[2];
        const auto bins = static_cast<double>(bins_);
        return static_cast<std::size_t>(space::clamp_to_cells((along / reach_ + 1) / 2 * bins, bins - 1));
    }

    Vec ahead_;
    Vec right_{};
    double reach_;
    std::size_t bins_;
};

}  // namespace

std::vector<double> nearest_distances(const Frames& frames) {
    std::vector<double> distances(frames.rows(), NAN);
    const bool is_squared = frames.topology.metric == Metric::euclidean;
    frames.for_each([&](std::size_t, std::size_t, const Group& group, Threads& threads) {
        search_around(frames, group, threads, [&](const space::Tree& tree, Points points) {
            std::vector<space::Found> found;
            for (const std::int32_t point : points) {
                tree.nearest(group.positions[point], 1, point, found);
                if (found.empty()) continue;
                distances[group.rows[point]] =
                    is_squared ? std::sqrt(found.front().rank) : found.front().rank;
            }
        });
    });
    return distances;
}

std::vector<std::int64_t> cluster_labels(const Frames& frames, double radius) {
    std::vector<std::int64_t> labels(frames.rows(), -1);
    frames.for_each([&](std::size_t, std::size_t, const Group& group, Threads&) {
        const std::vector<std::int32_t> found =
            space::label_clusters(frames.topology, group.positions, radius);
        for (std::size_t n = 0; n < found.size(); ++n) labels[group.rows[n]] = found[n];
    });
    return labels;
}

NeighborMap neighbor_map(const Frames& frames, const Rows& velocities, double reach, std::size_t bins) {
    const Topology& topology = frames.topology;
    const double rank = topology.metric == Metric::euclidean_squared
                            ? reach * reach
                            : space::rank_of_radius(reach, topology.metric);
    NeighborMap map{std::vector<std::int64_t>(bins * bins)};
    std::mutex mutex;
    const auto add = [&](std::vector<std::uint32_t>& cells, std::int64_t& viewers) {
        const std::lock_guard lock(mutex);
        for (const std::uint32_t cell : cells) ++map.counts[cell];
        map.viewers += std::exchange(viewers, 0);
        cells.clear();
    };
    frames.for_each([&](std::size_t, std::size_t, const Group& group, Threads& threads) {
        search_around(frames, group, threads, [&](const space::Tree& tree, Points points) {
            constexpr std::size_t most_waiting = 1 << 14;
            std::vector<space::Found> found;
            std::vector<std::uint32_t> cells;
            std::int64_t viewers = 0;
            for (const std::int32_t point : points) {
                if (!velocities.has(group.rows[point])) continue;
                const View view(velocities.at(group.rows[point]), reach, bins);
                if (!view.faces_a_way()) continue;
                ++viewers;
                const Vec& centre = group.positions[point];
                tree.within(centre, rank, point, found);
                for (const space::Found& other : found)
                    cells.push_back(view.cell_of(topology.offset(centre, group.positions[other.index])));
                if (cells.size() > most_waiting) add(cells, viewers);
            }
            add(cells, viewers);
        });
    });
    return map;
}

}  // namespace shoal::measures
