// The Voronoi cells of all sites at one moment, in a flat Euclidean world. Two sites are neighbours if their
// cells share an edge of some length, or if they are on one spot. The answers are exact.
//
// Most cells are read off a Delaunay triangulation that ignores the world's edges. The rest, the rim, are
// near enough to an edge that a wall or an image may cut them. A second triangulation, of the rim and its
// images, says which images, and VoronoiCell does the clipping.
#pragma once

#include "space/delaunay.hpp"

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
    // The ends of the axes that are within reach of a cell.
    struct Ends {
        std::array<bool, 2> low{};
        std::array<bool, 2> high{};

        [[nodiscard]] bool has(int axis) const { return low[axis] || high[axis]; }
    };

    struct RimVertex {
        std::int32_t vertex;
        Ends ends;
    };

    // One task's vertices. Their lists of neighbours name a site that is alone on its spot by its index, and
    // a pile of several by ~vertex, so that piles take no more room.
    struct Batch {
        std::vector<std::int32_t> lists;  // end to end, each after its length
        std::vector<RimVertex> rim;
    };

    // Where a point's list is.
    struct ListPlace {
        std::int32_t batch = -1;
        std::int32_t start = 0;
    };

    void gather_sites(const Points& points, const std::uint8_t* is_site, Threads& threads);
    void read_inner_cells(std::size_t batch, std::size_t begin, std::size_t end);
    void triangulate_images(Threads& threads);
    void clip_rim_cells(std::size_t batch);

    [[nodiscard]] Ends ends_within(const Site& site, double reach) const;
    [[nodiscard]] bool has_seam(const Ends& ends) const;
    [[nodiscard]] double reach_of_ring(const Site& site, std::span<const std::int32_t> ring) const;
    void keep_originals_of_images(std::vector<std::int32_t>& vertices) const;

    void store(std::size_t batch, std::int32_t vertex, std::span<const std::int32_t> neighbors);
    void add_listed(const ListPlace& place, std::int64_t own, std::vector<std::int32_t>& found) const;
    void add_pile(std::int32_t vertex, std::int64_t own, std::vector<std::int32_t>& found) const;
    void add_outsiders_neighbors(const Vec& centre, std::vector<std::int32_t>& found) const;

    Topology topology_;
    Plane plane_;
    Delaunay originals_;                      // a site's index is that of its point
    Delaunay images_;                         // a site's index is its original's vertex
    std::vector<std::int32_t> among_images_;  // for each vertex near a seam, its vertex in `images_`
    std::vector<Batch> batches_;
    std::vector<ListPlace> list_of_;  // for each point
};

}  // namespace shoal::space
