// The Voronoi cells of all sites at one moment, in a flat Euclidean world. Two sites are neighbours if their
// cells share an edge of some length, or if they are on one spot. The answers are exact.
//
// Most cells are read off a Delaunay triangulation that ignores the world's edges. The rest, the rim, are
// near enough to an edge that a wall or an image may cut them, and VoronoiCell clips each by its few
// candidates.
#pragma once

#include "space/delaunay.hpp"
#include "space/neighbor_lists.hpp"
#include "space/seam_images.hpp"

namespace shoal::space {

// Throws InputError unless the world is flat and Euclidean, and has no poles.
void require_voronoi_cells(const Topology& topology);

class Voronoi {
public:
    // The sites are the living points that `is_site` flags, or all of them if it is null.
    void build(const Topology& topology, const Points& points, const std::uint8_t* is_site, Threads& threads);

    // Replaces `found` with the asker's neighbours, each once and in no set order. `own` is the asker's index
    // if it is a site. Otherwise it is -1, and the asker has the cell that it would have if it alone were
    // added at `centre`. Any number of threads may ask at once.
    void neighbors(const Vec& centre, std::int64_t own, std::vector<std::int32_t>& found) const;

private:
    void gather_sites(const Points& points, const std::uint8_t* is_site, Threads& threads);
    void read_inner_cells(std::size_t batch, std::int32_t begin, std::int32_t end);
    void clip_rim_cells(std::size_t batch, std::span<const RimVertex> rim);
    void add_neighbors_of_outsider(const Vec& centre, std::vector<std::int32_t>& found) const;

    Topology topology_;
    Plane plane_;
    Delaunay originals_;  // a site's index is that of its point
    SeamImages images_;
    NeighborLists lists_;
    std::vector<std::vector<RimVertex>> rim_of_batch_;
    std::vector<RimVertex> rim_;
};

}  // namespace shoal::space
