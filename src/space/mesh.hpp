// A graph drawn in the plane. Each edge is two half-edges that point opposite ways, and those that leave a
// vertex are linked in a ring.
#pragma once

#include <cstdint>
#include <vector>

namespace shoal::space {

using HalfEdge = std::int32_t;
inline constexpr HalfEdge no_edge = -1;

class Mesh {
public:
    // A list of edges that are not in use. Each thread has its own.
    struct Spares {
        HalfEdge first = no_edge;
    };

    // A plane graph has fewer than three edges to a vertex, so each vertex brings that many spares.
    void reset(std::size_t vertices) {
        links_.resize(halves_per_vertex * vertices);
        edge_from_.assign(vertices, no_edge);
    }
    void add_spares(std::int32_t vertex, Spares& spares) {
        for (int n = halves_per_vertex - 2; n >= 0; n -= 2) release(halves_per_vertex * vertex + n, spares);
    }
    void move_spares(Spares& from, Spares& to) {
        while (from.first != no_edge) release(take(from), to);
    }

    [[nodiscard]] static HalfEdge twin(HalfEdge edge) { return edge ^ 1; }
    [[nodiscard]] std::int32_t origin(HalfEdge edge) const { return links_[twin(edge)].target; }
    [[nodiscard]] std::int32_t target(HalfEdge edge) const { return links_[edge].target; }

    // One of the edges out of a vertex, or no_edge.
    [[nodiscard]] HalfEdge edge_from(std::int32_t vertex) const { return edge_from_[vertex]; }

    // The next edge out of the same vertex.
    [[nodiscard]] HalfEdge anticlockwise(HalfEdge edge) const { return links_[edge].anticlockwise; }
    [[nodiscard]] HalfEdge clockwise(HalfEdge edge) const { return links_[edge].clockwise; }

    // Along the face that is on the edge's left.
    [[nodiscard]] HalfEdge next(HalfEdge edge) const { return clockwise(twin(edge)); }
    [[nodiscard]] HalfEdge previous(HalfEdge edge) const { return twin(anticlockwise(edge)); }

    // Where a new edge leaves a vertex: just anticlockwise of `edge`, which is no_edge if it has none yet.
    struct Corner {
        std::int32_t vertex;
        HalfEdge edge = no_edge;
    };

    HalfEdge connect(const Corner& from, const Corner& to, Spares& spares) {
        const HalfEdge edge = take(spares);
        attach(edge, from.edge, to.vertex);
        attach(twin(edge), to.edge, from.vertex);
        edge_from_[from.vertex] = edge;
        edge_from_[to.vertex] = twin(edge);
        return edge;
    }

    void remove(HalfEdge edge, Spares& spares) {
        detach(edge);
        detach(twin(edge));
        release(edge, spares);
    }

private:
    static constexpr int halves_per_vertex = 6;

    struct Links {
        std::int32_t target;
        HalfEdge anticlockwise;  // or the next spare
        HalfEdge clockwise;
    };

    HalfEdge take(Spares& spares) {
        const HalfEdge edge = spares.first;
        spares.first = links_[edge].anticlockwise;
        return edge;
    }

    void release(HalfEdge edge, Spares& spares) {
        links_[edge].anticlockwise = spares.first;
        spares.first = edge;
    }

    void attach(HalfEdge edge, HalfEdge before, std::int32_t target) {
        if (before == no_edge) {
            links_[edge] = {target, edge, edge};
            return;
        }
        const HalfEdge after = anticlockwise(before);
        links_[edge] = {target, after, before};
        links_[before].anticlockwise = edge;
        links_[after].clockwise = edge;
    }

    void detach(HalfEdge edge) {
        edge_from_[origin(edge)] = clockwise(edge) == edge ? no_edge : clockwise(edge);
        links_[clockwise(edge)].anticlockwise = anticlockwise(edge);
        links_[anticlockwise(edge)].clockwise = clockwise(edge);
    }

    std::vector<Links> links_;
    std::vector<HalfEdge> edge_from_;
};

}  // namespace shoal::space
