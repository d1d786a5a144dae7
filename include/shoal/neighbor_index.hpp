// Exact neighbour searches over a snapshot of positions, under any topology. It needs no LLVM.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "shoal/topology.hpp"

#pragma GCC visibility push(default)
namespace shoal {

/// Points are named by their place in the positions given. Any number of threads may search at once.
class NeighborIndex {
public:
    using Indices = std::vector<std::size_t>;

    /// Copies the positions. Throws InputError if one is not finite. 0 threads is all that may be used.
    NeighborIndex(const Topology& topology, std::span<const Vec> positions, int threads = 0);
    NeighborIndex(NeighborIndex&&) noexcept;
    NeighborIndex& operator=(NeighborIndex&&) noexcept;
    ~NeighborIndex();

    /// The points at most `radius` from a place, in ascending order. Throws InputError if it is negative.
    [[nodiscard]] Indices within(const Vec& centre, double radius) const;

    /// The `k` nearest, or all if there are fewer: nearest first, and the lowest index among equals.
    [[nodiscard]] Indices nearest(const Vec& centre, std::size_t k) const;

    /// The same around one of the points, which is left out.
    [[nodiscard]] Indices neighbors_of(std::size_t point, double radius) const;
    [[nodiscard]] Indices nearest_to(std::size_t point, std::size_t k) const;

    /// The points whose Voronoi cells share an edge with this one's, and any others on its spot, in ascending
    /// order. Cells go across seams, and hard edges clip them. The first call makes all the cells. Throws
    /// InputError unless the topology is 2D and Euclidean, and has no poles.
    [[nodiscard]] Indices voronoi_neighbors_of(std::size_t point) const;

    /// Calls visit(point) for every point, on the index's threads, and neighbours one after another.
    void for_each_point(const std::function<void(std::size_t)>& visit) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal
#pragma GCC visibility pop
