// Every index against all-pairs search, in random worlds of every kind.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numeric>
#include <random>

#include "base/mix.hpp"
#include "shoal/neighbor_index.hpp"
#include "space/cell_index.hpp"
#include "space/chain_index.hpp"
#include "space/clusters.hpp"
#include "space/strip_index.hpp"
#include "space/tree.hpp"

namespace shoal::space {
namespace {

using Indices = std::vector<std::size_t>;

class Scene {
public:
    explicit Scene(std::uint64_t seed) : random_(seed) {
        topology.dimensions = one_of({2, 3});
        topology.metric =
            one_of({Metric::euclidean, Metric::euclidean_squared, Metric::manhattan, Metric::chebyshev});
        topology.confines = one_of({true, true, true, false});
        for (int a = 0; a < topology.dimensions; ++a) {
            const double lo = one_of({0.0, -7.5, 1e6});
            const Edge edge =
                one_of({Edge::wrap, Edge::wrap, Edge::clamp, Edge::bounce, Edge::reflect, Edge::open});
            topology.axes[a] = {lo, lo + one_of({1.0, 6.0, 35.0, 200.0, 1e9}), edge};
        }
        if (topology.axes[0].edge == Edge::wrap && one_of({true, false, false}))
            topology.axes[1].edge = Edge::offset_reflect;
        radius = one_of({0.0, 0.3, 1.0, 2.0, 10.0, 17.5, 50.0, 1e7});
        positions.resize(one_of({0, 1, 3, 4, 5, 9, 60, 200, 600}));
        for (Vec& position : positions) position = somewhere();
    }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }

    // Whole numbers give coincident points, ties, and distances of exactly the radius.
    Vec somewhere() {
        Vec point{};
        for (int a = 0; a < topology.dimensions; ++a) {
            const Axis& axis = topology.axes[a];
            const double near_seam = std::uniform_real_distribution(-12.0, 12.0)(random_);
            const double anywhere = std::uniform_real_distribution(0.0, axis.length())(random_);
            point[a] = axis.lo + one_of({near_seam, std::round(near_seam), std::round(near_seam), anywhere});
        }
        return topology.place(point).position;
    }

    [[nodiscard]] double rank(std::size_t a, std::size_t b) const {
        return rank_of(topology.offset(positions[a], positions[b]), topology.metric);
    }
    [[nodiscard]] bool sees(std::size_t a, std::size_t b) const {
        return a != b && rank(a, b) <= rank_of_radius(radius, topology.metric);
    }
    [[nodiscard]] double reach() const {
        return reach_of_rank(rank_of_radius(radius, topology.metric), topology.metric);
    }

    [[nodiscard]] Indices seen_by(std::size_t asker) const {
        Indices seen;
        for (std::size_t other = 0; other < positions.size(); ++other) {
            if (sees(asker, other)) seen.push_back(other);
        }
        return seen;
    }

    // The same in the order that queries promise: by cell, and then by id.
    [[nodiscard]] Indices seen_in_order(std::size_t asker, const Grid& grid) const {
        std::vector<std::uint32_t> cells(positions.size());
        grid.find_cells(PointColumns(positions, topology.dimensions).points(), 0, cells);
        Indices seen = seen_by(asker);
        std::ranges::sort(seen, {}, [&](std::size_t point) { return std::pair(cells[point], point); });
        return seen;
    }

    Grid grid_for(const Points& points) {
        return {topology,
                {.radius = one_of({true, true, false}) ? std::optional(reach()) : std::nullopt,
                 .population = points.size},
                points};
    }

    [[nodiscard]] std::size_t askers() const { return std::min<std::size_t>(positions.size(), 40); }

    Topology topology;
    double radius;
    std::vector<Vec> positions;

private:
    std::mt19937_64 random_;
};

void for_all_scenes(const std::function<void(Scene&)>& property) {
    EXPECT_TRUE(rc::check([&] {
        Scene scene(
            *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
        property(scene);
    }));
}

void check_lanes(const Scene& scene, const CellIndex& index, std::size_t first, int lanes) {
    LaneQueries queries{.lanes = (1U << lanes) - 1};
    for (int lane = 0; lane < lanes; ++lane) {
        for (int a = 0; a < 3; ++a) queries.centre[a][lane] = scene.positions[index.order()[first + lane]][a];
        queries.reach[lane] = scene.reach();
    }
    Runs runs;
    find_runs(index.grid(), index.starts(), queries, runs);
    for (int lane = 0; lane < lanes; ++lane) {
        const std::size_t asker = index.order()[first + lane];
        Indices found;
        for (const Run& run : std::span(runs.first, runs.count)) {
            for (std::uint32_t place = run.begin; place < run.end && (run.lanes >> lane & 1) != 0; ++place) {
                if (scene.sees(asker, index.order()[place])) found.push_back(index.order()[place]);
            }
        }
        RC_ASSERT(found == scene.seen_in_order(asker, index.grid()));
    }
}

TEST(Index, LanesFindWhatAllPairsFinds) {
    Threads threads(2);
    for_all_scenes([&](Scene& scene) {
        const PointColumns columns(scene.positions, scene.topology.dimensions);
        CellIndex index;
        index.build(scene.grid_for(columns.points()), columns.points(), threads);
        const int lanes = scene.one_of({1, 2, 4, 8});
        for (std::size_t first = 0; first + lanes <= scene.positions.size();
             first += lanes + scene.positions.size() / 10) {
            check_lanes(scene, index, first, lanes);
        }
    });
}

TEST(Index, AStripIndexFollowsMovesAndBirths) {
    for_all_scenes([](Scene& scene) {
        const PointColumns columns(scene.positions, scene.topology.dimensions);
        StripIndex index;
        index.build(scene.grid_for(columns.points()), columns.points());
        for (std::size_t asker = 0; asker < scene.askers(); ++asker) {
            index.move(asker, scene.positions[asker] = scene.somewhere());
            index.add(scene.positions.emplace_back(scene.somewhere()));
            Candidates candidates;
            index.collect(scene.topology.fold(scene.positions[asker]), scene.reach(), candidates);
            Indices found(candidates.first, candidates.first + candidates.count);
            std::erase_if(found, [&](std::size_t other) { return !scene.sees(asker, other); });
            RC_ASSERT(found == scene.seen_in_order(asker, index.grid()));
        }
    });
}

TEST(Index, ChainsHoldThePointsOfEachPatchInOrder) {
    for_all_scenes([](Scene& scene) {
        const Edge edge = scene.one_of({Edge::wrap, Edge::clamp});
        const double overhang = edge == Edge::wrap ? 0.5 : 0;
        const Axis axis{-2 - overhang, 4 + overhang, edge};
        const Grid patches = Grid::of_patches({.axes = {axis, axis, Axis{}}});
        const auto somewhere = [&] {
            const auto along = [&] {
                return scene.one_of({axis.lo, -1.0, std::nextafter(0.5, 0.0), 0.5, 1.0, 4.0});
            };
            return Vec{along(), along(), 0};
        };
        std::vector<Vec> positions(scene.one_of({1, 3, 40}));
        std::ranges::generate(positions, somewhere);
        std::vector<std::uint8_t> dead(positions.size());
        dead.back() = 1;
        const PointColumns columns(positions, 2);
        Points points = columns.points();
        points.dead = dead.data();
        points.deaths = 1;
        ChainIndex chains;
        chains.build(patches, points);

        for (std::uint32_t turn = 0; turn < 30; ++turn) {
            chains.add(positions.emplace_back(somewhere()));
            dead.push_back(0);
            if (dead[turn / 2] == 0) chains.move(turn / 2, positions[turn / 2] = somewhere());
            if (turn % 3 == 0 && std::exchange(dead[turn], 1) == 0) chains.remove(turn);

            std::vector<Indices> expected(patches.cells());
            for (std::size_t point = 0; point < positions.size(); ++point) {
                const int patch = patches.cell_along(1, positions[point][1]) * 7 +
                                  patches.cell_along(0, positions[point][0]);
                if (dead[point] == 0) expected[patch].push_back(point);
            }
            for (std::size_t patch = 0; patch < expected.size(); ++patch) {
                Indices found;
                for (int point = chains.view().heads[patch]; point >= 0;
                     point = chains.view().links[point].next)
                    found.push_back(point);
                RC_ASSERT(found == expected[patch]);
            }
        }
    });
}

TEST(Index, PointsInACellAreInOrderOfIdHoweverManyAndFarApart) {
    for_all_scenes([](Scene& scene) {
        const std::int64_t id_step = scene.one_of({std::int64_t{1}, std::int64_t{1} << 31});
        std::vector<Vec> positions;
        for (int cell = 0; cell < 8; ++cell)
            positions.insert(positions.end(), scene.one_of({0, 1, 5, 48, 96, 97, 98, 300}),
                             {cell + 0.5, 0.5, 0});
        std::vector<std::int64_t> ids(positions.size());
        for (std::size_t n = 0; n < ids.size(); ++n) ids[n] = static_cast<std::int64_t>(n) * id_step;
        shuffle(std::span(ids), ids.size());
        const PointColumns columns(positions, 2);
        Points points = columns.points();
        points.ids = ids.data();

        Threads threads(2);
        CellIndex index;
        index.build({Topology::box({8, 1, 0}), {.radius = 1, .population = 8}, points}, points, threads);
        Indices expected(positions.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::sort(expected, {}, [&](std::size_t n) { return std::pair(positions[n][0], ids[n]); });
        RC_ASSERT(Indices(index.order(), index.order() + positions.size()) == expected);
    });
}

TEST(Index, ATreePassesOverRemovedPoints) {
    for_all_scenes([](Scene& scene) {
        const PointColumns columns(scene.positions, scene.topology.dimensions);
        Threads threads(1);
        Tree tree;
        tree.build(scene.topology, columns.points(), threads);
        const Vec centre = scene.somewhere();
        std::vector<Found> all;
        tree.nearest(centre, scene.positions.size(), -1, all);
        for (const Found& next : all) {
            std::vector<Found> found;
            tree.nearest(centre, 1, -1, found);
            RC_ASSERT(found.at(0).index == next.index);
            tree.remove(next.index);
        }
    });
}

TEST(Index, TheTreeFindsThoseInReachAndTheNearestWithTiesByIndex) {
    for_all_scenes([](Scene& scene) {
        const NeighborIndex index(scene.topology, scene.positions);
        for (std::size_t asker = 0; asker < scene.askers(); ++asker) {
            RC_ASSERT(index.neighbors_of(asker, scene.radius) == scene.seen_by(asker));
            std::vector<std::pair<double, std::size_t>> others;
            for (std::size_t other = 0; other < scene.positions.size(); ++other) {
                if (other != asker) others.emplace_back(scene.rank(asker, other), other);
            }
            std::ranges::sort(others);
            const auto k = scene.one_of<std::size_t>({0, 1, 7, 30, 1000});
            Indices nearest;
            for (std::size_t n = 0; n < std::min(k, others.size()); ++n) nearest.push_back(others[n].second);
            RC_ASSERT(index.nearest_to(asker, k) == nearest);
        }
    });
}

TEST(Index, TheNearestInAPileAreItsLowestIndices) {
    std::vector<Vec> positions(5000);
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = {static_cast<double>(i % 2), 0, 0};
    const NeighborIndex index({}, positions);
    for (const std::size_t k : {1, 7, 19, 20, 39, 100}) {
        for (const std::size_t asker : {0, 1, 8, 4999}) {
            Indices expected;
            for (std::size_t other = asker % 2; expected.size() < k; other += 2) {
                if (other != asker) expected.push_back(other);
            }
            EXPECT_EQ(index.nearest_to(asker, k), expected);
        }
    }
    EXPECT_EQ(index.neighbors_of(0, 0).size(), 2499U);
}

TEST(Index, ALargeSortKeepsIdsAscendingInEachCell) {
    constexpr std::size_t count = 50'000;
    std::mt19937_64 random(1);
    std::vector<Vec> positions(count);
    std::vector<std::int64_t> ids(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double side = i % 3 == 0 ? 2 : 300;
        positions[i] = {std::uniform_real_distribution(0.0, side)(random),
                        std::uniform_real_distribution(0.0, side)(random), 0};
        ids[i] = static_cast<std::int64_t>(random() >> 12);
    }
    const PointColumns columns(positions, 2);
    Points points = columns.points();
    points.ids = ids.data();
    const Grid grid(Topology::torus({300, 300, 0}), {.radius = 2, .population = count}, points);
    Threads threads(7);
    CellIndex index;
    index.build(grid, points, threads);

    std::vector<std::uint32_t> cells(count);
    grid.find_cells(points, 0, cells);
    std::vector<std::uint32_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::sort(expected, {}, [&](std::uint32_t point) { return std::pair(cells[point], ids[point]); });
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), index.order()));
}

TEST(Index, ARoughSortLeavesPointsNoLongerScattered) {
    constexpr std::size_t count = 250'000;
    std::vector<Vec> positions(count);
    for (std::size_t i = 0; i < count; ++i)
        positions[i] = {static_cast<double>(below(mix(1, i), 500)),
                        static_cast<double>(below(mix(2, i), 500)), 0};
    const PointColumns scattered(positions, 2);
    const Grid grid(Topology::torus({500, 500, 0}), {.radius = 1, .population = count}, scattered.points());
    EXPECT_TRUE(CellIndex::are_scattered(grid, scattered.points()));

    Threads threads(3);
    CellIndex index;
    std::vector<Vec> moved(count);
    index.sort_roughly(grid, scattered.points(), threads, [&](std::size_t begin, std::size_t end) {
        for (std::size_t rank = begin; rank < end; ++rank) moved[rank] = positions[index.order()[rank]];
    });
    EXPECT_FALSE(CellIndex::are_scattered(grid, PointColumns(moved, 2).points()));
    std::ranges::sort(moved);
    std::ranges::sort(positions);
    EXPECT_TRUE(moved == positions);
}

TEST(Index, ATightFlockInAVastWorldGetsSmallCellsAndFewOfThem) {
    std::vector<Vec> positions = {{9e11, 9e11, 0}};
    for (int i = 0; i < 10'000; ++i) positions.push_back({i % 100 * 1.0, std::floor(i / 100.0), 0});
    const PointColumns columns(positions, 2);
    for (const Edge edge : {Edge::open, Edge::wrap, Edge::clamp}) {
        for (const std::optional<double> radius : {std::optional(1.5), std::optional<double>()}) {
            const Grid grid(Topology::box({1e12, 1e12, 0}, edge),
                            {.radius = radius, .population = positions.size()}, columns.points());
            StripIndex index;
            index.build(grid, columns.points());
            Candidates candidates;
            index.collect({50, 50, 0}, 1.5, candidates);
            EXPECT_LT(candidates.count, 100);
            EXPECT_LT(grid.cells(), 5 * positions.size());
        }
    }
}

void check_a_line(const Topology& topology, const Vec& heading) {
    constexpr std::size_t count = 40'000;
    Scene scene(1);
    scene.topology = topology;
    scene.radius = 3;
    scene.positions.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const double along = static_cast<double>(i) - 20'000;
        const Vec position{along * heading[0], along * heading[1], along * heading[2]};
        scene.positions.push_back(topology.place(position).position);
    }
    const PointColumns columns(scene.positions, topology.dimensions);
    const Grid grid(topology, {.radius = scene.reach(), .population = count}, columns.points());
    EXPECT_LT(grid.cells(), 5 * count);
    StripIndex index;
    index.build(grid, columns.points());
    for (const std::size_t asker : {0, 777, 19'999, 20'000}) {
        Candidates candidates;
        index.collect(scene.positions[asker], scene.reach(), candidates);
        EXPECT_LT(candidates.count, 60);
        Indices found(candidates.first, candidates.first + candidates.count);
        std::erase_if(found, [&](std::size_t other) { return !scene.sees(asker, other); });
        EXPECT_EQ(found, scene.seen_in_order(asker, grid));
    }
}

TEST(Index, AFlockAlongOneLineIsNotFoldedOverItself) {
    for (const Edge edge : {Edge::open, Edge::wrap}) {
        for (const Vec& heading : {Vec{1, 0, 0}, Vec{0, 1, 0}, Vec{1, 1, 0}})
            check_a_line(Topology::box({1e9, 1e9, 0}, edge), heading);
        check_a_line(Topology::box({1e9, 1e9, 1e9}, edge), {0, 0, 1});
    }
}

TEST(Index, ClustersJoinChainsAndCrossSeams) {
    const std::vector<Vec> positions = {{0.5, 5, 0}, {9.5, 5, 0}, {1.5, 5, 0}, {5, 5, 0}, {5, 5, 0}};
    EXPECT_EQ(count_clusters(Topology::torus({10, 10, 0}), positions, 1), 2);
    EXPECT_EQ(count_clusters(Topology::box({10, 10, 0}), positions, 1), 3);
    EXPECT_EQ(count_clusters(Topology::box({10, 10, 0}), {}, 1), 0);
}

}  // namespace
}  // namespace shoal::space
