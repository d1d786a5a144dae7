#include "space/widening_search.hpp"

#include <utility>

namespace shoal::space {
namespace {

void keep_least(std::vector<Found>& found, std::size_t count) {
    const std::size_t kept = std::min(found.size(), count);
    std::partial_sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(kept), found.end());
    found.resize(kept);
}

// visit_around(reach, offer) calls offer(point, position) for at least the points within reach, and says
// whether those were all that there are.
template <class IdOf, class VisitAround>
void widen(const Topology& topology, const Grid& grid, const NearestQuery& query, std::vector<Found>& found,
           const IdOf& id_of, const VisitAround& visit_around) {
    const bool is_flat = is_regular(topology) && topology.dimensions == 2;
    const auto period = [&](int a) {
        return topology.axes[a].edge == Edge::wrap ? topology.axes[a].length() : infinity;
    };
    const std::array periods{period(0), period(1)};
    const Vec centre = topology.fold(query.centre);
    const auto gap_along = [&](int a, const Vec& position) {
        const double gap = std::abs(position[a] - centre[a]);
        return std::min(gap, periods[a] - gap);
    };

    const auto rank_at = [&](const Vec& position) {
        const Vec offset = is_flat ? Vec{gap_along(0, position), gap_along(1, position), 0}
                                   : topology.offset(query.centre, position);
        return rank_of(offset, topology.metric);
    };
    const auto find_several = [&](double reach) {
        const bool has_met_all = visit_around(reach, [&](std::int32_t point, const Vec& position) {
            if (point != query.skip) found.push_back({rank_at(position), id_of(point), point});
        });
        keep_least(found, query.count);
        return has_met_all;
    };

    // Whether a point is the nearest so far is chance, so only a tie takes a jump.
    const auto find_one = [&](double reach) {
        double least = infinity;
        std::int32_t nearest = -1;
        const bool has_met_all = visit_around(reach, [&](std::int32_t point, const Vec& position) {
            const double rank = rank_at(position);
            const bool counts = point != query.skip;
            if (rank == least && counts && (nearest < 0 || id_of(point) < id_of(nearest))) nearest = point;
            const double offered = std::array{infinity, rank}[counts ? 1 : 0];
            nearest = offered < least ? point : nearest;
            least = std::min(least, offered);
        });
        if (nearest >= 0) found.push_back({least, id_of(nearest), nearest});
        return has_met_all;
    };
    for (double reach = 1 / grid.axis(0).scale;; reach *= 2) {
        found.clear();
        const bool has_met_all = query.count > 1 ? find_several(reach) : find_one(reach);
        if (has_met_all || std::isinf(reach)) return;
        if (found.size() == query.count && reach_of_rank(found.back().rank, topology.metric) <= reach) return;
    }
}

}  // namespace

std::size_t find_nearest(const Topology& topology, const StripIndex& index, const Points& points,
                         const NearestQuery& query, Candidates& candidates, std::vector<Found>& found) {
    const Grid& grid = index.grid();
    std::size_t work = 0;
    const auto id_of = [&](std::int32_t point) { return points.id(point); };
    widen(topology, grid, query, found, id_of, [&](double reach, const auto& offer) {
        index.collect(query.centre, reach, candidates);
        for (const std::uint32_t point : std::span(candidates.first, candidates.count))
            offer(static_cast<std::int32_t>(point), points.at(point));
        const double rows = std::min(2 * reach * grid.axis(1).scale, static_cast<double>(grid.rows()));
        work += candidates.count + static_cast<std::size_t>(rows);
        return std::cmp_equal(candidates.count, points.population());
    });
    return work;
}

void find_nearest_patches(const Topology& topology, const Grid& grid, const NearestQuery& query,
                          std::vector<Found>& found) {
    const auto centre_along = [&](int a, std::size_t cell) {
        return grid.axis(a).origin + 0.5 + static_cast<double>(cell);
    };
    widen(topology, grid, query, found, std::identity(), [&](double reach, const auto& offer) {
        std::size_t met = 0;
        grid.for_each_stretch(
            grid.box_around<2>(query.centre, reach), [&](std::size_t row, int first, int end) {
                for (int column = first; column < end; ++column) {
                    const auto patch = static_cast<std::int32_t>(row * grid.axis(0).cells + column);
                    offer(patch, Vec{centre_along(0, column), centre_along(1, row), 0});
                }
                met += end - first;
            });
        return met == grid.cells();
    });
}

}  // namespace shoal::space
