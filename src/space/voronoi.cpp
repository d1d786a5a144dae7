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
    list_of_.assign(points.size, {});
    batches_.resize((size + grain - 1) / grain);
    threads.parallel_for(batches_.size(), [&](std::size_t batch, int) {
        read_inner_cells(batch, batch * grain, std::min(size, (batch + 1) * grain));
    });
    triangulate_images(threads);
    threads.parallel_for(batches_.size(), [&](std::size_t batch, int) { clip_rim_cells(batch); });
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

void Voronoi::read_inner_cells(std::size_t batch, std::size_t begin, std::size_t end) {
    batches_[batch].lists.clear();
    batches_[batch].rim.clear();
    std::vector<std::int32_t> ring;
    std::vector<std::int32_t> neighbors;
    for (auto vertex = static_cast<std::int32_t>(begin); vertex < static_cast<std::int32_t>(end); ++vertex) {
        if (originals_.is_repeat(vertex)) continue;
        const Site& site = originals_.site(vertex);
        ring.clear();
        originals_.add_ring(vertex, ring);
        const double reach = reach_of_ring(site, ring);
        const Ends ends = ends_within(site, reach);
        if (ends.has(0) || ends.has(1) || reach == infinity) {
            batches_[batch].rim.push_back({vertex, ends});
            continue;
        }

        // If the triangles on both sides of an edge have one circle, the cells at its ends only touch.
        neighbors.clear();
        const Site* before = &originals_.site(ring[ring.size() - 2]);
        std::int32_t other = ring.back();
        for (const std::int32_t after : ring) {
            if (in_circle(plane_, *before, originals_.site(other), originals_.site(after), site) != 0)
                neighbors.push_back(other);
            before = &originals_.site(other);
            other = after;
        }
        store(batch, vertex, neighbors);
    }
}

// How far from a site the circles of its triangles go. Nothing beyond that can change its cell. It is
// infinite on the hull.
double Voronoi::reach_of_ring(const Site& site, std::span<const std::int32_t> ring) const {
    if (ring.size() < 3) return infinity;
    double squared_reach = 0;
    Vec2 previous = plane_.offset(site, originals_.site(ring.back()));
    for (const std::int32_t vertex : ring) {
        const Vec2 offset = plane_.offset(site, originals_.site(vertex));
        squared_reach = std::max(squared_reach, squared_diameter_bound(previous, offset));
        previous = offset;
    }
    return std::sqrt(squared_reach) * (1 + rounding_bound);
}

Voronoi::Ends Voronoi::ends_within(const Site& site, double reach) const {
    Ends ends;
    for (int a = 0; a < 2; ++a) {
        const Axis& axis = plane_.axis(a);
        ends.low[a] = site.position[a] - axis.lo <= reach && std::isfinite(axis.lo);
        ends.high[a] = axis.hi - site.position[a] <= reach && std::isfinite(axis.hi);
    }
    return ends;
}

bool Voronoi::has_seam(const Ends& ends) const {
    return (plane_.wraps(0) && ends.has(0)) || (plane_.wraps(1) && ends.has(1));
}

// A site's image beyond one end can only be someone's neighbour if its own reach crosses the other end. No
// image that is two laps away is ever a neighbour.
void Voronoi::triangulate_images(Threads& threads) {
    std::vector<Site>& sites = images_.sites();
    sites.clear();
    for (const Batch& batch : batches_) {
        for (const auto& [vertex, ends] : batch.rim) {
            if (!has_seam(ends)) continue;
            const auto first_lap = [&](int a) { return plane_.wraps(a) && ends.high[a] ? -1 : 0; };
            const auto last_lap = [&](int a) { return plane_.wraps(a) && ends.low[a] ? 1 : 0; };
            for (int x = first_lap(0); x <= last_lap(0); ++x) {
                for (int y = first_lap(1); y <= last_lap(1); ++y) {
                    const Steps laps{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
                    sites.push_back({originals_.site(vertex).position, vertex, laps});
                }
            }
        }
    }
    images_.build(plane_, threads);

    among_images_.assign(sites.empty() ? 0 : originals_.size(), -1);
    for (std::size_t place = 0; place < sites.size(); ++place) {
        if (sites[place].laps == Steps{})
            among_images_[sites[place].index] = static_cast<std::int32_t>(place);
    }
}

void Voronoi::clip_rim_cells(std::size_t batch) {
    VoronoiCell cell;
    std::vector<std::int32_t> vertices;
    for (const auto& [vertex, ends] : batches_[batch].rim) {
        vertices.clear();
        if (has_seam(ends)) images_.add_ring(among_images_[vertex], vertices);
        keep_originals_of_images(vertices);
        std::erase(vertices, vertex);
        originals_.add_ring(vertex, vertices);

        const Site& site = originals_.site(vertex);
        cell.start(topology_, position_of(site));
        clip_by_vertices(cell, site, originals_, vertices);
        cell.neighbors(vertices);
        store(batch, vertex, vertices);
    }
}

// From vertices of the second triangulation to those of the first. Any that is no image is dropped, since the
// first knows better whether it is a neighbour.
void Voronoi::keep_originals_of_images(std::vector<std::int32_t>& vertices) const {
    std::erase_if(vertices, [&](std::int32_t vertex) { return images_.site(vertex).laps == Steps{}; });
    for (std::int32_t& vertex : vertices) vertex = images_.site(vertex).index;
}

void Voronoi::store(std::size_t batch, std::int32_t vertex, std::span<const std::int32_t> neighbors) {
    std::vector<std::int32_t>& lists = batches_[batch].lists;
    const ListPlace place{static_cast<std::int32_t>(batch), static_cast<std::int32_t>(lists.size())};
    const auto is_pile = [&](std::int32_t spot) { return originals_.is_repeat(spot + 1); };
    lists.push_back(static_cast<std::int32_t>(neighbors.size()) + (is_pile(vertex) ? 1 : 0));
    if (is_pile(vertex)) lists.push_back(~vertex);
    for (const std::int32_t other : neighbors)
        lists.push_back(is_pile(other) ? ~other : originals_.site(other).index);

    do {
        list_of_[originals_.site(vertex).index] = place;
    } while (originals_.is_repeat(++vertex));
}

void Voronoi::neighbors(const Vec& centre, std::int64_t own, std::vector<std::int32_t>& found) const {
    found.clear();
    if (own >= 0 && list_of_[own].batch >= 0) return add_listed(list_of_[own], own, found);
    if (is_in_plane(centre)) add_outsiders_neighbors(centre, found);
}

void Voronoi::add_listed(const ListPlace& place, std::int64_t own, std::vector<std::int32_t>& found) const {
    const std::int32_t* length = &batches_[place.batch].lists[place.start];
    for (const std::int32_t entry : std::span(length + 1, *length)) {
        if (entry >= 0) {
            found.push_back(entry);
        } else {
            add_pile(~entry, own, found);
        }
    }
}

void Voronoi::add_pile(std::int32_t vertex, std::int64_t own, std::vector<std::int32_t>& found) const {
    do {
        if (originals_.site(vertex).index != own) found.push_back(originals_.site(vertex).index);
    } while (originals_.is_repeat(++vertex));
}

void Voronoi::add_outsiders_neighbors(const Vec& centre, std::vector<std::int32_t>& found) const {
    thread_local VoronoiCell cell;
    thread_local std::vector<std::int32_t> vertices;
    const Site place = plane_.site_at(centre);
    vertices.clear();
    originals_.add_natural_neighbors(place, vertices);
    for (const std::int32_t vertex : vertices) {
        const Site& site = originals_.site(vertex);
        if (!site.is_on(place)) continue;
        found.push_back(site.index);
        return add_listed(list_of_[site.index], site.index, found);
    }

    cell.start(topology_, centre);
    clip_by_vertices(cell, place, originals_, vertices);
    if (images_.size() > 0 && has_seam(ends_within(place, cell.reach()))) {
        vertices.clear();
        images_.add_natural_neighbors(place, vertices);
        keep_originals_of_images(vertices);
        clip_by_vertices(cell, place, originals_, vertices);
    }
    cell.neighbors(vertices);
    keep_each_once(vertices);
    for (const std::int32_t vertex : vertices) add_pile(vertex, -1, found);
}

}  // namespace shoal::space
