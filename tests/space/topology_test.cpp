#include "shoal/topology.hpp"

#include <gtest/gtest.h>

#include "shoal/error.hpp"

namespace shoal {
namespace {

TEST(Topology, AnOffsetOfHalfTheWorldIsNegative) {
    const Topology torus = Topology::torus({10, 10, 0});
    EXPECT_EQ(torus.offset({1, 6, 0}, {6, 1, 0}), (Vec{-5, -5, 0}));
    EXPECT_EQ(torus.offset({9.5, 0, 0}, {1000.5, 0, 0}), (Vec{1, 0, 0}));
}

TEST(Topology, BounceMirrorsAsOftenAsNeeded) {
    const Placement placed = Topology::box({10, 10, 0}, Edge::bounce).place({23, -32, 0});
    EXPECT_EQ(placed.position, (Vec{3, 8, 0}));
    EXPECT_EQ(placed.mirrored, (std::array{false, false, false}));
    EXPECT_TRUE(Topology::box({10, 10, 0}, Edge::bounce).place({12, 0, 0}).mirrored[0]);
}

TEST(Topology, AnyOvershootEndsInBounds) {
    for (const Edge edge : {Edge::wrap, Edge::reflect, Edge::bounce, Edge::clamp}) {
        for (const double far : {-1e300, -1e-17, 5.0, 5.4, 14.0, 1e15 + 0.5, 1e300}) {
            const double x = Topology::box({5, 5, 0}, edge).place({far, 0, 0}).position[0];
            const bool holds_hi = edge == Edge::bounce || edge == Edge::clamp;
            EXPECT_TRUE(x >= 0 && (holds_hi ? x <= 5 : x < 5)) << far << " became " << x;
        }
    }
}

TEST(Topology, StepsTakeTheShortestWay) {
    const Topology torus = Topology::torus({10, 10, 0});
    EXPECT_EQ(torus.step_towards({9, 5, 0}, {3, 5, 0}, 2), (Vec{1, 5, 0}));
    EXPECT_EQ(torus.step_towards({9, 5, 0}, {3, 5, 0}, 50), (Vec{3, 5, 0}));
}

TEST(Topology, RefusesWhatIsNoWorld) {
    EXPECT_THROW(Topology::torus({0, 10, 0}), InputError);
    Topology endless;
    endless.axes[0].edge = Edge::wrap;
    EXPECT_THROW(endless.validate(), InputError);
}

}  // namespace
}  // namespace shoal
