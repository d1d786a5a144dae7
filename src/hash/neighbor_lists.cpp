#include "hash/neighbor_lists.hpp"

#include <algorithm>
#include <atomic>

namespace shoal::hash {

NeighborLists::NeighborLists(const Topology& topology, std::span<const Vec> positions)
    : topology_(topology),
      positions_(positions.begin(), positions.end()),
      index_(topology, positions),
      kept_(positions.size()) {
    if (!topology.search_radius) return;
    const double radius = *topology.search_radius;
    // In a crowd, most of this work would be thrown away.
    std::atomic<std::size_t> wasted = 0;
    index_.for_each_point([&](std::size_t point) {
        if (wasted > most_kept * kept_.size() / 4) return;
        NeighborIndex::Indices list = index_.neighbors_of(point, radius);
        if (list.size() > most_kept) {
            wasted += list.size();
            return;
        }
        sort_by_distance(point, list);
        kept_[point].count = list.size();
        std::ranges::copy(list, kept_[point].points.begin());
    });
}

void NeighborLists::sort_by_distance(std::size_t point, NeighborIndex::Indices& list) const {
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(list.size());
    for (const std::size_t other : list)
        ranked.emplace_back(topology_.distance(positions_[point], positions_[other]), other);
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, list.begin(), [](const auto& entry) { return entry.second; });
}

std::size_t NeighborLists::find(std::size_t point, double radius, std::span<std::uint32_t> found) const {
    const auto give = [&](const auto& list, std::size_t size) {
        return std::copy_n(list.begin(), std::min(size, found.size()), found.begin()) - found.begin();
    };
    const Kept& kept = kept_.at(point);
    if (radius == topology_.search_radius && kept.count <= most_kept) return give(kept.points, kept.count);
    NeighborIndex::Indices list = index_.neighbors_of(point, radius);
    sort_by_distance(point, list);
    return give(list, list.size());
}

}  // namespace shoal::hash
