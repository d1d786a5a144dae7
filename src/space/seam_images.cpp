#include "space/seam_images.hpp"

namespace shoal::space {

// A site's image beyond one end can only be someone's neighbour if the site's own reach crosses the other
// end. No image that is two laps away is ever a neighbour.
void SeamImages::build(const Plane& plane, const Delaunay& originals, std::span<const RimVertex> rim,
                       Threads& threads) {
    std::vector<Site>& sites = images_.sites();
    sites.clear();
    for (const auto& [vertex, ends] : rim) {
        if (!ends.has_seam(plane)) continue;
        Steps first{};
        Steps last{};
        for (int a = 0; a < 2; ++a) {
            if (plane.wraps(a) && ends.high[a]) first[a] = -1;
            if (plane.wraps(a) && ends.low[a]) last[a] = 1;
        }
        for (std::int16_t x = first[0]; x <= last[0]; ++x) {
            for (std::int16_t y = first[1]; y <= last[1]; ++y)
                sites.push_back({originals.site(vertex).position, vertex, {x, y}});
        }
    }
    images_.build(plane, threads);

    vertex_of_.resize(sites.empty() ? 0 : originals.size());
    for (std::int32_t vertex = 0; vertex < std::ssize(sites); ++vertex) {
        if (sites[vertex].laps == Steps{}) vertex_of_[sites[vertex].index] = vertex;
    }
}

void SeamImages::add_candidates(std::int32_t vertex, std::vector<std::int32_t>& vertices) const {
    const std::size_t first = vertices.size();
    images_.add_ring(vertex_of_[vertex], vertices);
    name_originals(vertices, first);
}

void SeamImages::add_candidates(const Site& place, std::vector<std::int32_t>& vertices) const {
    const std::size_t first = vertices.size();
    images_.add_natural_neighbors(place, vertices);
    name_originals(vertices, first);
}

// A vertex that is no image is dropped, since the originals' triangulation knows better if it is a neighbour.
void SeamImages::name_originals(std::vector<std::int32_t>& vertices, std::size_t first) const {
    std::size_t kept = first;
    for (std::size_t n = first; n < vertices.size(); ++n) {
        const Site& site = images_.site(vertices[n]);
        if (site.laps != Steps{}) vertices[kept++] = site.index;
    }
    vertices.resize(kept);
}

}  // namespace shoal::space
