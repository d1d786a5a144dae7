#include "world/reduction.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace shoal::world {
namespace {

double exact_sum(const std::vector<double>& values) {
    ExactSum sum;
    sum.add(values);
    return sum.value();
}

TEST(ExactSum, RoundsOnce) {
    EXPECT_EQ(exact_sum({1e308, 1, -1e308}), 1);
    EXPECT_EQ(exact_sum(std::vector(10, 0.1)), 1);
    EXPECT_EQ(exact_sum({-0x1p53, -1, -1e-300}), -0x1p53 - 2);
    EXPECT_EQ(exact_sum({5e-324, 5e-324}), 1e-323);
    EXPECT_EQ(exact_sum({}), 0);
}

TEST(ExactSum, KeepsInfinitiesAndMissingValues) {
    EXPECT_EQ(exact_sum({1e308, 1e308}), INFINITY);
    EXPECT_TRUE(std::isnan(exact_sum({INFINITY, 1, -INFINITY})));
}

}  // namespace
}  // namespace shoal::world
