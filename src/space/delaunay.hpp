// The Delaunay triangulation of some sites, by Guibas and Stolfi's divide and conquer. That takes n log n
// steps however they lie, and its halves go on threads. Where four sites are on a circle, either diagonal may
// be used.
#pragma once

#include "space/bisection.hpp"
#include "space/mesh.hpp"

namespace shoal::space {

class Delaunay {
public:
    // Fill these, and then build. That reorders them, and brings together those on one spot. The place of a
    // spot's first site is the number of its vertex.
    [[nodiscard]] std::vector<Site>& sites() { return sites_; }
    void build(const Plane& plane, Threads& threads);

    [[nodiscard]] const Plane& plane() const { return plane_; }
    [[nodiscard]] std::size_t size() const { return sites_.size(); }
    [[nodiscard]] const Site& site(std::int32_t place) const { return sites_[place]; }

    // Whether a site is on the same spot as the one before it, and so is no vertex.
    [[nodiscard]] bool is_repeat(std::int32_t place) const {
        return place > 0 && static_cast<std::size_t>(place) < size() && site(place).is_on(site(place - 1));
    }

    // Calls visit(index) for each site on a vertex.
    template <class Visit>
    void for_each_on_spot(std::int32_t vertex, const Visit& visit) const {
        do {
            visit(site(vertex).index);
        } while (is_repeat(++vertex));
    }

    // Appends the vertices that are joined to one, going anticlockwise.
    void add_ring(std::int32_t vertex, std::vector<std::int32_t>& vertices) const {
        const HalfEdge first = mesh_.edge_from(vertex);
        if (first == no_edge) return;
        HalfEdge edge = first;
        do {
            vertices.push_back(mesh_.target(edge));
            edge = mesh_.anticlockwise(edge);
        } while (edge != first);
    }

    // Appends the vertices that a new site would be joined to, perhaps with repeats and a few others. If it
    // is on a vertex, only that one is sure to be among them.
    void add_natural_neighbors(const Site& place, std::vector<std::int32_t>& vertices) const;

private:
    friend class Triangulator;
    friend class CavitySearch;

    Plane plane_;
    std::vector<Site> sites_;
    Bisection bisection_;
    Mesh mesh_;
};

}  // namespace shoal::space
