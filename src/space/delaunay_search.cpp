#include "space/delaunay.hpp"
#include "space/predicates.hpp"

namespace shoal::space {

// Finds the cavity of a new site: the triangles whose circles hold it, and the edges of the hull that face
// it. Their vertices are the ones that it would be joined to.
class CavitySearch {
public:
    CavitySearch(const Delaunay& made, const Site& place, std::vector<std::int32_t>& vertices)
        : made_(made), mesh_(made.mesh_), place_(place), vertices_(vertices) {}

    void run() {
        const Bisection::Piece leaf = made_.bisection_.leaf_at(place_);
        HalfEdge edge = mesh_.edge_from(leaf.begin);
        if (edge == no_edge) return vertices_.push_back(leaf.begin);

        const int side = side_of(edge);
        if (side < 0 || (side == 0 && !has_triangle(edge))) edge = Mesh::twin(edge);
        if (side == 0 && !has_triangle(edge)) return take_from_line(leaf);

        // A walk towards the place cannot go in circles, in a Delaunay triangulation.
        while (has_triangle(edge)) {
            if (side_of(mesh_.next(edge)) < 0) {
                edge = Mesh::twin(mesh_.next(edge));
            } else if (side_of(mesh_.previous(edge)) < 0) {
                edge = Mesh::twin(mesh_.previous(edge));
            } else {
                return take_from_triangle(edge);
            }
        }
        take_from_hull(edge);
    }

private:
    // All the sites are on a line, and so is the place. Those on each side of it are in its leaf, or next to
    // it.
    void take_from_line(const Bisection::Piece& leaf) {
        if (made_.site(leaf.begin).is_on(made_.site(leaf.end - 1))) return take_with_ring(leaf.begin);
        for (std::int32_t vertex = leaf.begin; vertex < leaf.end; ++vertex) {
            if (!made_.is_repeat(vertex)) take_with_ring(vertex);
        }
    }

    void take_with_ring(std::int32_t vertex) {
        vertices_.push_back(vertex);
        made_.add_ring(vertex, vertices_);
    }

    void take_from_triangle(HalfEdge first) {
        for (const HalfEdge edge : {first, mesh_.next(first), mesh_.previous(first)}) take_beyond(edge);
    }

    void take_from_hull(HalfEdge edge) {
        while (side_of(mesh_.previous(edge)) > 0) edge = mesh_.previous(edge);
        for (; side_of(edge) > 0; edge = mesh_.next(edge)) take_beyond(edge);
        vertices_.push_back(mesh_.origin(edge));
    }

    // Takes the edge's origin, and the part of the cavity on its right. No vertex is inside a cavity, so no
    // triangle is met twice.
    void take_beyond(HalfEdge first) {
        thread_local std::vector<HalfEdge> waiting;
        waiting.assign(1, first);
        while (!waiting.empty()) {
            const HalfEdge beyond = Mesh::twin(waiting.back());
            waiting.pop_back();
            if (has_triangle(beyond) && is_in_circle(beyond)) {
                waiting.push_back(mesh_.previous(beyond));
                waiting.push_back(mesh_.next(beyond));
            } else {
                vertices_.push_back(mesh_.target(beyond));
            }
        }
    }

    [[nodiscard]] const Site& origin(HalfEdge edge) const { return made_.site(mesh_.origin(edge)); }
    [[nodiscard]] const Site& target(HalfEdge edge) const { return made_.site(mesh_.target(edge)); }
    [[nodiscard]] const Site& apex(HalfEdge edge) const { return target(mesh_.anticlockwise(edge)); }

    // 1 if the place is on the edge's left.
    [[nodiscard]] int side_of(HalfEdge edge) const {
        return orientation(made_.plane_, origin(edge), target(edge), place_);
    }

    // Whether the face on the edge's left is a triangle, and not the outside.
    [[nodiscard]] bool has_triangle(HalfEdge edge) const {
        return orientation(made_.plane_, origin(edge), target(edge), apex(edge)) > 0;
    }

    [[nodiscard]] bool is_in_circle(HalfEdge edge) const {
        return in_circle(made_.plane_, origin(edge), target(edge), apex(edge), place_) > 0;
    }

    const Delaunay& made_;
    const Mesh& mesh_;
    const Site& place_;
    std::vector<std::int32_t>& vertices_;
};

void Delaunay::add_natural_neighbors(const Site& place, std::vector<std::int32_t>& vertices) const {
    if (!sites_.empty()) CavitySearch(*this, place, vertices).run();
}

}  // namespace shoal::space
