#include "shoal/neighbor_index.hpp"

#include <fmt/format.h>

#include <mutex>

#include "shoal/error.hpp"
#include "space/tree.hpp"
#include "space/voronoi.hpp"

namespace shoal {

struct NeighborIndex::Parts {
    Parts(const Topology& shape, std::span<const Vec> positions, int thread_count)
        : topology(shape), columns(positions, shape.dimensions), threads(thread_count) {}

    [[nodiscard]] Vec position(std::size_t point) const {
        if (point >= columns.points().size)
            throw InputError(fmt::format("there is no point {} in the index", point));
        return columns.points().at(point);
    }

    [[nodiscard]] Vec flattened(Vec centre) const {
        if (topology.dimensions == 2) centre[2] = 0;
        return centre;
    }

    [[nodiscard]] Indices within(const Vec& centre, double radius, std::int64_t skip) const {
        if (!(radius >= 0)) throw InputError(fmt::format("a radius must be 0 or more, not {}", radius));
        tree.within(flattened(centre), space::rank_of_radius(radius, topology.metric), skip, found());
        Indices indices = indices_found();
        std::ranges::sort(indices);
        return indices;
    }

    [[nodiscard]] Indices nearest(const Vec& centre, std::size_t k, std::int64_t skip) const {
        tree.nearest(flattened(centre), k, skip, found());
        return indices_found();
    }

    [[nodiscard]] Indices voronoi_neighbors_of(std::size_t point) {
        space::require_voronoi_cells(topology);
        const Vec centre = position(point);
        std::call_once(has_voronoi, [&] { voronoi.build(topology, columns.points(), nullptr, threads); });
        thread_local std::vector<std::int32_t> neighbors;
        voronoi.neighbors(centre, static_cast<std::int64_t>(point), neighbors);
        std::ranges::sort(neighbors);
        return {neighbors.begin(), neighbors.end()};
    }

    static std::vector<space::Found>& found() {
        thread_local std::vector<space::Found> scratch;
        return scratch;
    }

    static Indices indices_found() {
        Indices indices(found().size());
        std::ranges::transform(found(), indices.begin(), &space::Found::index);
        return indices;
    }

    Topology topology;
    space::PointColumns columns;
    Threads threads;
    space::Tree tree;
    std::once_flag has_voronoi;
    space::Voronoi voronoi;
};

NeighborIndex::NeighborIndex(const Topology& topology, std::span<const Vec> positions, int threads) {
    topology.validate();
    parts_ = std::make_unique<Parts>(topology, positions, threads);
    Topology of_tree = topology;
    for (std::size_t point = 0; point < positions.size(); ++point) {
        for (int a = 0; a < topology.dimensions; ++a) {
            const double value = positions[point][a];
            if (!std::isfinite(value)) throw InputError(fmt::format("position {} is not finite", point));
            if (value < topology.axes[a].lo || value >= topology.axes[a].hi) of_tree.confines = false;
        }
    }
    parts_->tree.build(of_tree, parts_->columns.points(), parts_->threads);
}

NeighborIndex::NeighborIndex(NeighborIndex&&) noexcept = default;
NeighborIndex& NeighborIndex::operator=(NeighborIndex&&) noexcept = default;
NeighborIndex::~NeighborIndex() = default;

NeighborIndex::Indices NeighborIndex::within(const Vec& centre, double radius) const {
    return parts_->within(centre, radius, -1);
}

NeighborIndex::Indices NeighborIndex::nearest(const Vec& centre, std::size_t k) const {
    return parts_->nearest(centre, k, -1);
}

NeighborIndex::Indices NeighborIndex::neighbors_of(std::size_t point, double radius) const {
    return parts_->within(parts_->position(point), radius, static_cast<std::int64_t>(point));
}

NeighborIndex::Indices NeighborIndex::nearest_to(std::size_t point, std::size_t k) const {
    return parts_->nearest(parts_->position(point), k, static_cast<std::int64_t>(point));
}

NeighborIndex::Indices NeighborIndex::voronoi_neighbors_of(std::size_t point) const {
    return parts_->voronoi_neighbors_of(point);
}

void NeighborIndex::for_each_point(const std::function<void(std::size_t)>& visit) const {
    constexpr std::size_t points_per_task = 256;
    const std::vector<std::int32_t>& order = parts_->tree.order();
    Threads(parts_->threads.count())
        .for_ranges(order.size(), points_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) visit(order[i]);
        });
}

}  // namespace shoal
