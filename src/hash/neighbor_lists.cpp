#include "hash/neighbor_lists.hpp"

#include <algorithm>
#include <atomic>

namespace shoal::hash {

NeighborLists::NeighborLists(const Topology& topology, std::span<const Vec> positions)
    : index_(topology, positions), usual_radius_(topology.search_radius), kept_(positions.size()) {
    if (!topology.search_radius) return;
    const double radius = *topology.search_radius;
    // In a crowd, most of this work would be thrown away.
    std::atomic<std::size_t> wasted = 0;
    index_.for_each_point([&](std::size_t point) {
        if (wasted > most_kept * kept_.size() / 4) return;
        const NeighborIndex::Indices list = index_.neighbors_of(point, radius);
        if (list.size() > most_kept) {
            wasted += list.size();
            return;
        }
        kept_[point].count = list.size();
        std::ranges::copy(list, kept_[point].points.begin());
    });
}

std::size_t NeighborLists::find(std::size_t point, double radius, std::span<std::uint32_t> found) const {
    const auto give = [&](const auto& list, std::size_t size) {
        return std::copy_n(list.begin(), std::min(size, found.size()), found.begin()) - found.begin();
    };
    const Kept& kept = kept_.at(point);
    if (radius == usual_radius_ && kept.count <= most_kept) return give(kept.points, kept.count);
    const NeighborIndex::Indices list = index_.neighbors_of(point, radius);
    return give(list, list.size());
}

}  // namespace shoal::hash
