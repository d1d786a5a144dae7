#include "world/wheel.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/mix.hpp"

namespace shoal::world {
namespace {

Wheel wheel_of(const std::vector<double>& weights) {
    std::vector<abi::ListEntry> entries;
    for (std::int32_t slot = 0; slot < std::ssize(weights); ++slot) {
        if (weights[slot] != 0) entries.push_back({.slot = slot, .rank = weights[slot]});
    }
    Wheel wheel;
    wheel.fill(entries);
    return wheel;
}

int drawn_by(const Wheel& wheel, std::uint64_t key) {
    return wheel.spin(key).value_or(Wheel::Member{.slot = -1}).slot;
}

TEST(Wheel, GivesEachMemberItsShareOfTheKeysAtAnyScale) {
    constexpr std::uint64_t quarter = std::uint64_t{1} << 62;
    for (const double unit : {5e-324, 1e-200, 1.0, 100.0, 0x1p1022}) {
        const Wheel wheel = wheel_of({0, unit, 0, 2 * unit, unit, 0});
        EXPECT_EQ(drawn_by(wheel, 0), 1);
        EXPECT_EQ(drawn_by(wheel, quarter - (quarter >> 30)), 1);
        EXPECT_EQ(drawn_by(wheel, quarter + (quarter >> 30)), 3);
        EXPECT_EQ(drawn_by(wheel, 3 * quarter + (quarter >> 30)), 4);
        EXPECT_EQ(drawn_by(wheel, UINT64_MAX), 4);
    }
}

TEST(Wheel, ThatIsKeptUpToDateDrawsAsAFreshOneDoes) {
    const std::vector<double> sizes = {0, 0, 0, 0.1, 1, 3, 255, 300, 1e-30, 1e30, -1, NAN};
    std::vector<double> weights = {1, 0, 2};
    Wheel kept = wheel_of(weights);
    for (std::uint64_t change = 0; change < 20'000; ++change) {
        if (change % 2000 == 0) weights.push_back(0);
        const auto slot = static_cast<std::int32_t>(mix(1, change) % weights.size());
        weights[slot] = sizes[mix(2, change) % sizes.size()];
        kept.reweigh({slot, 0}, weights[slot]);
        const Wheel fresh = wheel_of(weights);
        ASSERT_EQ(kept.is_empty(), fresh.is_empty());
        ASSERT_EQ(drawn_by(kept, mix(3, change)), drawn_by(fresh, mix(3, change)));
    }
}

}  // namespace
}  // namespace shoal::world
