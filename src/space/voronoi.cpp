#include "space/voronoi.hpp"

#include <fmt/format.h>

#include "base/partition.hpp"
#include "shoal/error.hpp"
#include "space/predicates.hpp"
#include "space/voronoi_cell.hpp"

namespace shoal::space {
namespace {

Vec position_of(const Site& site) {
    return {site.position[0], site.position[1], 0};
}

void keep_each_once(std::vector<std::int32_t>& vertices) {
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
}

// Clips a cell by each of some vertices once. Going round the centre keeps that cheap for a cell with a great
// many sides, since each then joins the end of its outline.
void clip_by_vertices(VoronoiCell& cell, const Site& centre, const Delaunay& delaunay,
                      std::vector<std::int32_t>& vertices) {
    keep_each_once(vertices);
    constexpr std::size_t many = 1000;
    if (vertices.size() > many) {
        std::ranges::sort(vertices, {}, [&](std::int32_t vertex) {
            const double x = delaunay.site(vertex).position[0] - centre.position[0];
            const double y = delaunay.site(vertex).position[1] - centre.position[1];
            return std::pair(y <= 0, y == 0 || std::isinf(y) ? 0 : -x / y);
        });
    }
    for (const std::int32_t vertex : vertices) cell.add(position_of(delaunay.site(vertex)), vertex);
}

// How far from a site the circles of its triangles go. Nothing beyond that can change its cell. It is
// infinite on the hull.
double reach_of_ring(const Delaunay& delaunay, const Site& site, std::span<const std::int32_t> ring) {
    if (ring.size() < 3) return infinity;
    double squared_reach = 0;
    Vec2 previous = delaunay.plane().offset(site, delaunay.site(ring.back()));
    for (const std::int32_t vertex : ring) {
        const Vec2 offset = delaunay.plane().offset(site, delaunay.site(vertex));
        squared_reach = std::max(squared_reach, squared_diameter_bound(previous, offset));
        previous = offset;
    }
    return std::sqrt(squared_reach) * (1 + rounding_bound);
}

// If the triangles on both sides of an edge have one circle, the cells at its ends only touch at a point.
void find_shared_edges(const Delaunay& delaunay, const Site& site, std::span<const std::int32_t> ring,
                       std::vector<std::int32_t>& neighbors) {
    neighbors.clear();
    std::int32_t before = ring[ring.size() - 2];
    std::int32_t other = ring.back();
    for (const std::int32_t after : ring) {
        if (in_circle(delaunay.plane(), delaunay.site(before), delaunay.site(other), delaunay.site(after),
                      site) != 0)
            neighbors.push_back(other);
        before = other;
        other = after;
    }
}

}  // namespace

void require_voronoi_cells(const Topology& topology) {
    if (topology.dimensions != 2) throw InputError("Voronoi neighbours need a 2D world, but this one is 3D");
    if (topology.metric != Metric::euclidean && topology.metric != Metric::euclidean_squared) {
        throw InputError(
            fmt::format("Voronoi neighbours need euclidean distance, not {}", name_of(topology.metric)));
    }
    for (const Axis& axis : topology.axes) {
        if (axis.edge == Edge::offset_reflect)
            throw InputError("Voronoi neighbours need a world without poles, but an edge is offset_reflect");
    }
}

void Voronoi::build(const Topology& topology, const Points& points, const std::uint8_t* is_site,
                    Threads& threads) {
    topology_ = topology;
    plane_ = Plane(topology);
    gather_sites(points, is_site, threads);
    originals_.build(plane_, threads);

    const std::size_t size = originals_.size();
    const std::size_t grain = task_size(4096);
    const std::size_t batches = (size + grain - 1) / grain;
    lists_.reset(points.size, batches);
    rim_of_batch_.resize(batches);
    threads.parallel_for(batches, [&](std::size_t batch, int) {
        read_inner_cells(batch, batch * grain, std::min(size, (batch + 1) * grain));
    });

    rim_.clear();
    for (const std::vector<RimVertex>& rim : rim_of_batch_) rim_.insert(rim_.end(), rim.begin(), rim.end());
    images_.build(plane_, originals_, rim_, threads);
    threads.parallel_for(batches,
                         [&](std::size_t batch, int) { clip_rim_cells(batch, rim_of_batch_[batch]); });
}

void Voronoi::gather_sites(const Points& points, const std::uint8_t* is_site, Threads& threads) {
    const auto has_cell = [&](std::size_t n) {
        return !points.is_dead(n) && (is_site == nullptr || is_site[n] != 0) && is_in_plane(points.at(n));
    };
    const auto site_of = [&](std::size_t n) {
        return plane_.site_at(points.at(n), static_cast<std::int32_t>(n));
    };
    originals_.sites().clear();
    append_if(threads, points.size, originals_.sites(), has_cell, site_of);
}

void Voronoi::read_inner_cells(std::size_t batch, std::int32_t begin, std::int32_t end) {
    rim_of_batch_[batch].clear();
    std::vector<std::int32_t> ring;
    std::vector<std::int32_t> neighbors;
    for (std::int32_t vertex = begin; vertex < end; ++vertex) {
        if (originals_.is_repeat(vertex)) continue;
        const Site& site = originals_.site(vertex);
        ring.clear();
        originals_.add_ring(vertex, ring);
        const double reach = reach_of_ring(originals_, site, ring);
        const EndsInReach ends(plane_, site, reach);
        if (ends.on(0) || ends.on(1) || reach == infinity) {
            rim_of_batch_[batch].push_back({vertex, ends});
        } else {
            find_shared_edges(originals_, site, ring, neighbors);
            lists_.store(originals_, batch, vertex, neighbors);
        }
    }
}

void Voronoi::clip_rim_cells(std::size_t batch, std::span<const RimVertex> rim) {
    VoronoiCell cell;
    std::vector<std::int32_t> vertices;
    for (const auto& [vertex, ends] : rim) {
        vertices.clear();
        originals_.add_ring(vertex, vertices);
        if (ends.has_seam(plane_)) images_.add_candidates(vertex, vertices);
        std::erase(vertices, vertex);

        const Site& site = originals_.site(vertex);
        cell.start(topology_, position_of(site));
        clip_by_vertices(cell, site, originals_, vertices);
        cell.neighbors(vertices);
        lists_.store(originals_, batch, vertex, vertices);
    }
}

void Voronoi::neighbors(const Vec& centre, std::int64_t own, std::vector<std::int32_t>& found) const {
    found.clear();
    if (own >= 0 && lists_.has(own)) return lists_.add_neighbors(originals_, own, found);
    if (is_in_plane(centre)) add_neighbors_of_outsider(centre, found);
}

void Voronoi::add_neighbors_of_outsider(const Vec& centre, std::vector<std::int32_t>& found) const {
    thread_local VoronoiCell cell;
    thread_local std::vector<std::int32_t> vertices;
    const Site place = plane_.site_at(centre);
    vertices.clear();
    originals_.add_natural_neighbors(place, vertices);

    // On a site's spot, it shares that site's cell.
    for (const std::int32_t vertex : vertices) {
        const Site& site = originals_.site(vertex);
        if (!site.is_on(place)) continue;
        found.push_back(site.index);
        return lists_.add_neighbors(originals_, site.index, found);
    }

    cell.start(topology_, centre);
    clip_by_vertices(cell, place, originals_, vertices);
    if (!images_.empty() && EndsInReach(plane_, place, cell.reach()).has_seam(plane_)) {
        vertices.clear();
        images_.add_candidates(place, vertices);
        clip_by_vertices(cell, place, originals_, vertices);
    }
    cell.neighbors(vertices);
    keep_each_once(vertices);
    for (const std::int32_t vertex : vertices)
        originals_.for_each_on_spot(vertex, [&](std::int32_t point) { found.push_back(point); });
}

}  // namespace shoal::space
