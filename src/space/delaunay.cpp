#include "space/delaunay.hpp"

#include "space/predicates.hpp"

namespace shoal::space {

// One task's work on a triangulation. It knows a finished piece by a corner of its hull, whose edge has the
// outside on its left.
class Triangulator {
public:
    using Corner = Mesh::Corner;

    explicit Triangulator(Delaunay& made)
        : plane_(made.plane_), sites_(made.sites_.data()), bisection_(made.bisection_), mesh_(made.mesh_) {}

    Corner triangulate(const Bisection::Piece& piece) {
        if (piece.is_leaf()) return sweep(piece);
        const Corner lower = triangulate(bisection_.lower(piece));
        const Corner upper = triangulate(bisection_.upper(piece));
        return merge(lower, upper, bisection_.axis(piece));
    }

    Corner merge(const Corner& lower, const Corner& upper, int axis) {
        const auto is_before = [axis](const Site& a, const Site& b) { return precedes(a, b, axis); };
        const auto is_after = [axis](const Site& a, const Site& b) { return precedes(b, a, axis); };
        return stitch(first_on_hull(lower, is_after), first_on_hull(upper, is_before));
    }

    Mesh::Spares spares;

private:
    // Each spot of a leaf lies beyond those before it, so it can be stitched on as a piece by itself.
    Corner sweep(const Bisection::Piece& leaf) {
        Corner hull{leaf.begin};
        mesh_.add_spares(leaf.begin, spares);
        for (std::int32_t vertex = leaf.begin + 1; vertex < leaf.end; ++vertex) {
            if (sites_[vertex].is_on(sites_[vertex - 1])) continue;
            mesh_.add_spares(vertex, spares);
            hull = stitch(hull, {vertex});
        }
        return hull;
    }

    template <class Order>
    [[nodiscard]] Corner first_on_hull(const Corner& hull, const Order& order) const {
        Corner first = hull;
        if (hull.edge == no_edge) return first;
        for (HalfEdge edge = mesh_.next(hull.edge); edge != hull.edge; edge = mesh_.next(edge)) {
            if (order(sites_[mesh_.origin(edge)], sites_[first.vertex])) first = {mesh_.origin(edge), edge};
        }
        return first;
    }

    // Picture the pieces side by side, with these corners facing each other. This joins them along the
    // bottom, from right to left.
    HalfEdge connect_along_tangent(Corner left, Corner right) {
        for (;;) {
            if (left.edge != no_edge &&
                goes_anticlockwise(left.vertex, mesh_.target(left.edge), right.vertex)) {
                left = {mesh_.target(left.edge), mesh_.next(left.edge)};
                continue;
            }
            if (right.edge == no_edge) break;
            const HalfEdge down = mesh_.previous(right.edge);
            if (!goes_anticlockwise(mesh_.origin(down), right.vertex, left.vertex)) break;
            right = {mesh_.origin(down), down};
        }
        return mesh_.connect(right, left, spares);
    }

    // Fills the gap between two pieces from the bottom up. Each new triangle stands on the last edge across
    // the gap, the base, and its apex is the candidate whose circle leaves out the other.
    Corner stitch(const Corner& left_piece, const Corner& right_piece) {
        const HalfEdge tangent = connect_along_tangent(left_piece, right_piece);
        for (HalfEdge base = tangent;;) {
            const std::int32_t left = mesh_.target(base);
            const std::int32_t right = mesh_.origin(base);
            const HalfEdge up_left = candidate<&Mesh::anticlockwise>(Mesh::twin(base), left, right);
            const HalfEdge up_right = candidate<&Mesh::clockwise>(base, left, right);
            if (up_left == no_edge && up_right == no_edge) break;

            const bool right_wins =
                up_left == no_edge || (up_right != no_edge &&
                                       encircles(left, right, mesh_.target(up_left), mesh_.target(up_right)));
            if (right_wins) {
                base = mesh_.connect({mesh_.target(up_right), mesh_.next(up_right)}, {left, Mesh::twin(base)},
                                     spares);
            } else {
                base = mesh_.connect({right, mesh_.clockwise(base)},
                                     {mesh_.target(up_left), Mesh::twin(up_left)}, spares);
            }
        }
        return {mesh_.origin(tangent), tangent};
    }

    // The edge up from one end of the base to that side's best apex, or no_edge if it has nothing above the
    // base. Edges that the other piece has made wrong are removed on the way.
    template <HalfEdge (Mesh::*turn)(HalfEdge) const>
    HalfEdge candidate(HalfEdge base, std::int32_t left, std::int32_t right) {
        HalfEdge edge = (mesh_.*turn)(base);
        if (edge == base || !goes_anticlockwise(left, right, mesh_.target(edge))) return no_edge;
        for (;;) {
            const HalfEdge rival = (mesh_.*turn)(edge);
            if (rival == base || !encircles(left, right, mesh_.target(edge), mesh_.target(rival)))
                return edge;
            mesh_.remove(edge, spares);
            edge = rival;
        }
    }

    [[nodiscard]] bool goes_anticlockwise(std::int32_t a, std::int32_t b, std::int32_t c) const {
        return orientation(plane_, sites_[a], sites_[b], sites_[c]) > 0;
    }

    [[nodiscard]] bool encircles(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t vertex) const {
        return in_circle(plane_, sites_[a], sites_[b], sites_[c], sites_[vertex]) > 0;
    }

    const Plane& plane_;
    const Site* sites_;
    const Bisection& bisection_;
    Mesh& mesh_;
};

void Delaunay::build(const Plane& plane, Threads& threads) {
    plane_ = plane;
    bisection_.build(sites_, threads);
    mesh_.reset(sites_.size());

    struct Finished {
        Mesh::Corner hull;
        Mesh::Spares spares;
    };
    const std::vector<Bisection::Piece>& top = bisection_.top();
    std::vector<Finished> finished(top.size());
    const auto finish = [&](std::size_t n) {
        if (top[n].begin == top[n].end) return;
        Triangulator triangulator(*this);
        if (top[n].is_leaf() || 2 * n >= top.size()) {
            finished[n].hull = triangulator.triangulate(top[n]);
        } else {
            Finished& lower = finished[2 * n];
            Finished& upper = finished[2 * n + 1];
            triangulator.spares = lower.spares;
            mesh_.move_spares(upper.spares, triangulator.spares);
            finished[n].hull = triangulator.merge(lower.hull, upper.hull, bisection_.axis(top[n]));
        }
        finished[n].spares = triangulator.spares;
    };
    for (std::size_t level = top.size() / 2; level > 0; level /= 2) {
        threads.parallel_for(level, [&](std::size_t i, int) { finish(level + i); });
    }
}

}  // namespace shoal::space
