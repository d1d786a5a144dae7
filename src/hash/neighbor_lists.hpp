// One step's neighbours. Scripts ask in the order of their agents, which is no order in space, so it is much
// quicker to find the usual lists beforehand, side by side and on threads.
#pragma once

#include "shoal/neighbor_index.hpp"

namespace shoal::hash {

class NeighborLists {
public:
    NeighborLists(const Topology& topology, std::span<const Vec> positions);

    // Fills `found`, nearest first and then in the order of the positions, and says with how many.
    [[nodiscard]] std::size_t find(std::size_t point, double radius, std::span<std::uint32_t> found) const;

private:
    // A longer list is found when it is asked for, so that memory stays in step with the agents.
    static constexpr std::size_t most_kept = 31;

    struct Kept {
        std::uint32_t count = most_kept + 1;
        std::array<std::uint32_t, most_kept> points{};
    };

    void sort_by_distance(std::size_t point, NeighborIndex::Indices& list) const;

    Topology topology_;
    std::vector<Vec> positions_;
    NeighborIndex index_;
    std::vector<Kept> kept_;
};

}  // namespace shoal::hash
