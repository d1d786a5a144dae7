// The neighbours of each spot of a triangulation, kept so that each point's are quick to find. A list names a
// site that is alone on its spot by its index, and a pile of several by ~vertex, so piles take no more room.
#pragma once

#include "space/delaunay.hpp"

namespace shoal::space {

class NeighborLists {
public:
    void reset(std::size_t points, std::size_t batches) {
        place_of_.assign(points, {});
        batches_.resize(batches);
        for (Batch& batch : batches_) batch.lists.clear();
    }

    // Threads may store side by side, each in a batch of its own.
    void store(const Delaunay& spots, std::size_t batch, std::int32_t vertex,
               std::span<const std::int32_t> neighbors) {
        std::vector<std::int32_t>& lists = batches_[batch].lists;
        const Place place{static_cast<std::int32_t>(batch), static_cast<std::int32_t>(lists.size())};
        const auto is_pile = [&](std::int32_t spot) { return spots.is_repeat(spot + 1); };
        lists.push_back(static_cast<std::int32_t>(neighbors.size()) + (is_pile(vertex) ? 1 : 0));
        if (is_pile(vertex)) lists.push_back(~vertex);
        for (const std::int32_t other : neighbors)
            lists.push_back(is_pile(other) ? ~other : spots.site(other).index);
        spots.for_each_on_spot(vertex, [&](std::int32_t point) { place_of_[point] = place; });
    }

    [[nodiscard]] bool has(std::int64_t point) const { return place_of_[point].batch >= 0; }

    // Appends a point's neighbours, with the others on its spot.
    void add_neighbors(const Delaunay& spots, std::int64_t point, std::vector<std::int32_t>& found) const {
        const Place& place = place_of_[point];
        const std::int32_t* length = &batches_[place.batch].lists[place.start];
        for (const std::int32_t entry : std::span(length + 1, *length)) {
            if (entry >= 0) {
                found.push_back(entry);
                continue;
            }
            spots.for_each_on_spot(~entry, [&](std::int32_t other) {
                if (other != point) found.push_back(other);
            });
        }
    }

private:
    // Aligned, so that threads do not write to one cache line.
    struct alignas(64) Batch {
        std::vector<std::int32_t> lists;  // end to end, each after its length
    };

    struct Place {
        std::int32_t batch = -1;
        std::int32_t start = 0;
    };

    std::vector<Batch> batches_;
    std::vector<Place> place_of_;
};

}  // namespace shoal::space
