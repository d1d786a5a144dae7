// Both ways of finding Voronoi neighbours, against each other and against their definition.
#include "space/voronoi.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numbers>
#include <numeric>
#include <random>

#include "shoal/error.hpp"
#include "shoal/neighbor_index.hpp"
#include "space/voronoi_cell.hpp"
#include "voronoi_oracle.hpp"

namespace shoal::space {
namespace {

using SiteList = std::vector<std::int32_t>;

SiteList ascending(SiteList sites) {
    std::ranges::sort(sites);
    return sites;
}

// A flat world of any kind and scale, with points that lie in some awkward way.
class AwkwardFlock {
public:
    AwkwardFlock(std::uint64_t seed, std::initializer_list<int> sizes, std::initializer_list<double> scales)
        : random_(seed), scale_(one_of(scales)) {
        const bool is_torus = one_of({true, false, false});
        for (int a = 0; a < 2; ++a) {
            const double lo = one_of({0.0, 0.0, -7.5, 0.1, 1e6}) * scale_;
            const double hi = lo + one_of({1.0, 4.0, 6.0, 6.0, 12.3, 40.0}) * scale_;
            const Edge edge = one_of({Edge::wrap, Edge::clamp, Edge::bounce, Edge::reflect, Edge::open});
            box_[a] = topology.axes[a] = {lo, hi, is_torus ? Edge::wrap : edge};
            if (topology.axes[a].edge == Edge::clamp && one_in(8)) topology.axes[a].hi = infinity;
        }
        topology.confines = !one_in(10);
        strays_ = one_in(5);
        slope_ = one_of({Vec{1, 0}, Vec{0, 1}, Vec{1, 1}, Vec{1, -0.5}, Vec{0.3, 0.7}});
        shapes_[0] = any_shape();
        shapes_[1] = one_in(2) ? shapes_[0] : any_shape();

        const bool has_outsiders = one_in(3);
        for (int n = one_of(sizes); n > 0; --n) {
            positions.push_back(somewhere(shapes_[one_in(4) ? 1 : 0]));
            is_site_.push_back(has_outsiders && one_in(3) ? 0 : 1);
            dead_.push_back(has_outsiders && one_in(8) ? 1 : 0);
        }
    }

    void build(Voronoi& voronoi, Threads& threads) const {
        const PointColumns columns(positions, 2);
        Points points = columns.points();
        points.dead = dead_.data();
        points.deaths = std::ranges::count(dead_, 1);
        voronoi.build(topology, points, is_site_.data(), threads);
    }

    struct Asker {
        Vec centre;
        std::int64_t own = -1;
    };

    Asker any_asker() {
        if (positions.empty() || one_in(3)) return {somewhere(one_in(2) ? shapes_[0] : any_shape())};
        const std::size_t n = random_() % positions.size();
        return {positions[n], has_cell(n) ? static_cast<std::int64_t>(n) : -1};
    }

    // In a random order.
    SiteList sites_but(std::int64_t own) {
        SiteList sites;
        for (std::int32_t n = 0; n < std::ssize(positions); ++n) {
            if (n != own && has_cell(n)) sites.push_back(n);
        }
        std::ranges::shuffle(sites, random_);
        return sites;
    }

    // It passes over the sites that are out of reach when their turn comes.
    SiteList by_clipping(VoronoiCell& cell, const Asker& asker) {
        cell.start(topology, asker.centre);
        SiteList found;
        for (const std::int32_t n : sites_but(asker.own)) {
            if (topology.distance(asker.centre, positions[n]) <= cell.reach()) cell.add(positions[n], n);
            if (one_in(50)) cell.neighbors(found);
        }
        cell.neighbors(found);
        return ascending(found);
    }

    Topology topology;
    std::vector<Vec> positions;

private:
    enum class Shape : std::uint8_t {
        scatter,
        lattice,
        fine_lattice,
        clump,
        line,
        circle,
        ring,
        ends,
        spot,
        far
    };

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }
    bool one_in(unsigned count) { return random_() % count == 0; }
    double share() { return std::uniform_real_distribution(0.0, 1.0)(random_); }
    Shape any_shape() { return static_cast<Shape>(random_() % (static_cast<int>(Shape::far) + 1)); }
    [[nodiscard]] bool has_cell(std::size_t n) const { return is_site_[n] != 0 && dead_[n] == 0; }

    Vec somewhere(Shape shape) {
        const double angle = 2 * std::numbers::pi * share();
        const double along = std::floor(64 * share()) / 16;
        const Vec on_ring = one_of({Vec{5, 0}, Vec{0, 5}, Vec{3, 4}, Vec{4, 3}});
        Vec point{};
        for (int a = 0; a < 2; ++a) {
            const auto [lo, hi, edge] = box_[a];
            const double length = hi - lo;
            const auto on_lattice = [&](double step) {
                return lo + std::round(share() * length / step) * step;
            };
            double& value = point[a];
            switch (shape) {
                case Shape::scatter: value = lo + share() * length; break;
                case Shape::lattice: value = on_lattice(scale_); break;
                case Shape::fine_lattice: value = on_lattice(0.3 * scale_); break;
                case Shape::clump: value = lo + (one_of({0.0, 0.6}) + (share() - 0.5) * 1e-9) * length; break;
                case Shape::line: value = lo + (0.5 + along * slope_[a]) * scale_; break;
                case Shape::circle:
                    value = lo + (0.5 + 0.4 * std::cos(angle - a * std::numbers::pi / 2)) * scale_;
                    break;
                case Shape::ring: value = lo + (0.5 + one_of({-1, 1}) * on_ring[a] / 16) * scale_; break;
                case Shape::ends:
                    value = one_of({lo, hi, std::nextafter(hi, lo), lo + share() * length});
                    break;
                case Shape::spot: value = lo + length / 2; break;
                case Shape::far:
                    value = lo + (share() - 0.5) * std::pow(10, 40 * share() - 20) * scale_;
                    break;
            }
            if (!strays_ && edge != Edge::open && edge != Edge::wrap) value = std::clamp(value, lo, hi);
        }
        return point;
    }

    std::mt19937_64 random_;
    double scale_;
    std::array<Axis, 2> box_;
    bool strays_ = false;  // whether points may lie beyond a hard edge
    Vec slope_{};
    std::array<Shape, 2> shapes_{};
    std::vector<std::uint8_t> is_site_;
    std::vector<std::uint8_t> dead_;
};

SiteList neighbors_in(const Voronoi& voronoi, const Vec& centre, std::int64_t own) {
    SiteList found{-5};
    voronoi.neighbors(centre, own, found);
    return ascending(found);
}

// How many neighbours each point has.
std::vector<std::size_t> voronoi_degrees(const Topology& topology, const std::vector<Vec>& positions) {
    Threads threads(2);
    Voronoi voronoi;
    voronoi.build(topology, PointColumns(positions, 2).points(), nullptr, threads);
    std::vector<std::size_t> degrees(positions.size());
    for (std::int64_t n = 0; n < std::ssize(positions); ++n)
        degrees[n] = neighbors_in(voronoi, positions[n], n).size();
    return degrees;
}

std::vector<Vec> six_by_six() {
    std::vector<Vec> positions;
    for (const double x : {0, 1, 2, 3, 4, 5}) {
        for (const double y : {0, 1, 2, 3, 4, 5}) positions.push_back({x, y, 0});
    }
    return positions;
}

TEST(Voronoi, BothClassesFollowTheDefinition) {
    Threads threads(1);
    Voronoi voronoi;
    VoronoiCell cell;
    EXPECT_TRUE(rc::check([&] {
        const std::uint64_t seed = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
        AwkwardFlock flock(seed, {0, 1, 2, 3, 4, 7, 12, 20},
                           {1, 1, 1, 0x1p-1065, 1e-160, 1e-78, 1e77, 1e154, 1e280});
        flock.build(voronoi, threads);
        for (int n = 0; n < 3; ++n) {
            const AwkwardFlock::Asker asker = flock.any_asker();
            const SiteList expected =
                VoronoiOracle(flock.topology, asker.centre, flock.positions, flock.sites_but(asker.own))
                    .neighbors();
            RC_ASSERT(flock.by_clipping(cell, asker) == expected);
            RC_ASSERT(neighbors_in(voronoi, asker.centre, asker.own) == expected);
        }
    }));
}

TEST(Voronoi, TheClassesAgreeOnLargerFlocksAndOnThreads) {
    const TaskSizeLimit small_tasks(16);
    Threads threads(3);
    Voronoi voronoi;
    VoronoiCell cell;
    EXPECT_TRUE(rc::check([&] {
        const std::uint64_t seed = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
        AwkwardFlock flock(seed, {15, 30, 60, 200}, {1});
        flock.build(voronoi, threads);
        for (int n = 0; n < 10; ++n) {
            const AwkwardFlock::Asker asker = flock.any_asker();
            RC_ASSERT(neighbors_in(voronoi, asker.centre, asker.own) == flock.by_clipping(cell, asker));
        }
    }));
}

TEST(Voronoi, ScatteredPointsOnATorusHaveSixNeighborsOnAverage) {
    std::mt19937_64 random(1);
    std::uniform_real_distribution share(0.0, 1.0);
    std::vector<Vec> positions(2000);
    for (Vec& position : positions) position = {30 * share(random), 20 * share(random), 0};
    const std::vector<std::size_t> degrees = voronoi_degrees(Topology::torus({30, 20, 0}), positions);
    EXPECT_EQ(std::reduce(degrees.begin(), degrees.end()), 6 * positions.size());
}

TEST(Voronoi, SquaresThatTouchAtACornerAreNotNeighbors) {
    EXPECT_EQ(voronoi_degrees(Topology::torus({6, 6, 0}), six_by_six()), std::vector<std::size_t>(36, 4));
}

TEST(Voronoi, AHardEdgeClipsTheCells) {
    // The outer two would meet far below the world.
    const std::vector<Vec> positions{{1, 1, 0}, {5, 1.5, 0}, {9, 1, 0}};
    EXPECT_EQ(voronoi_degrees({}, positions), (std::vector<std::size_t>{2, 2, 2}));
    EXPECT_EQ(voronoi_degrees(Topology::box({10, 10, 0}), positions), (std::vector<std::size_t>{1, 2, 1}));
}

TEST(Voronoi, ACellMayHaveAGreatManySides) {
    std::vector<Vec> positions(3000);
    for (std::size_t n = 0; n < positions.size(); ++n) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(n) / 3000;
        positions[n] = {std::cos(angle), std::sin(angle), 0};
    }
    Threads threads(1);
    Voronoi voronoi;
    voronoi.build({}, PointColumns(positions, 2).points(), nullptr, threads);
    EXPECT_EQ(neighbors_in(voronoi, {0.25, 0, 0}, -1).size(), positions.size());
}

TEST(Voronoi, APointThatIsNotFiniteHasNoCell) {
    const std::vector<Vec> positions{{0, 0, 0}, {infinity, 0, 0}, {1, std::nan(""), 0}, {1, 1, 0}};
    EXPECT_EQ(voronoi_degrees({}, positions), (std::vector<std::size_t>{1, 0, 0, 1}));
}

TEST(Voronoi, AnIndexMakesItsCellsOnceForAllThreads) {
    const TaskSizeLimit small_tasks(4);
    const NeighborIndex index(Topology::torus({6, 6, 0}), six_by_six(), 4);
    index.for_each_point([&](std::size_t point) {
        EXPECT_EQ(index.voronoi_neighbors_of(point), index.neighbors_of(point, 1));
    });
}

TEST(Voronoi, AnIndexClipsCellsThoughAPointIsOnTheEdge) {
    const std::vector<Vec> positions{{0, 1, 0}, {5, 1.5, 0}, {10, 1, 0}};
    const NeighborIndex index(Topology::box({10, 10, 0}), positions);
    EXPECT_EQ(index.voronoi_neighbors_of(0), NeighborIndex::Indices{1});
}

TEST(Voronoi, AnIndexRefusesWhatHasNoCells) {
    const std::vector<Vec> positions{{1, 1, 0}, {2, 2, 0}};
    const auto ask = [&](const Topology& topology, std::size_t point) {
        return NeighborIndex(topology, positions).voronoi_neighbors_of(point);
    };
    Topology globe = Topology::torus({4, 4, 0});
    globe.axes[1].edge = Edge::offset_reflect;
    EXPECT_THROW(ask(globe, 0), InputError);
    EXPECT_THROW(ask({.dimensions = 3}, 0), InputError);
    EXPECT_THROW(ask({.metric = Metric::manhattan}, 0), InputError);
    EXPECT_THROW(ask({}, 2), InputError);
    EXPECT_EQ(ask({.metric = Metric::euclidean_squared}, 0), NeighborIndex::Indices{1});
}

TEST(VoronoiCell, ReachesTwiceAsFarAsItsFarthestCorner) {
    VoronoiCell cell;
    cell.start({}, {0, 0, 0});
    cell.add({3, 0, 0}, 0);
    cell.add({0, 4, 0}, 1);
    cell.add({-3, 0, 0}, 2);
    EXPECT_EQ(cell.reach(), infinity);
    cell.add({0, -4, 0}, 3);
    EXPECT_GE(cell.reach(), 5);
    EXPECT_LT(cell.reach(), 5.000001);
}

}  // namespace
}  // namespace shoal::space
