#include "world/reduction.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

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

// Many values go on lanes, and a single one does not. Their difference shows even the last bit of the
// smallest.
TEST(ExactSum, IsTheSameForManyAtOnceAsOneByOne) {
    std::mt19937_64 random(1);
    for (const int top : {-1060, -830, 0, 1010, 1023}) {
        for (const int spread : {1, 40, 78, 82, 300}) {
            for (const double least : {-1.0, 0.99}) {
                std::vector<double> values(700);
                for (double& value : values) {
                    const double digits = std::uniform_real_distribution(least, 1.0)(random);
                    value = std::ldexp(digits, top - static_cast<int>(random() % spread));
                }
                ExactSum difference;
                difference.add(values);
                for (const double value : values) difference.add(std::array{-value});
                EXPECT_EQ(difference.value(), 0) << top << ", " << spread << ", " << least;
            }
        }
    }
}

TEST(ExactSum, KeepsInfinitiesAndMissingValues) {
    EXPECT_EQ(exact_sum({1e308, 1e308}), INFINITY);
    EXPECT_TRUE(std::isnan(exact_sum({INFINITY, 1, -INFINITY})));
    std::vector<double> many(100, 1);
    many[40] = INFINITY;
    EXPECT_EQ(exact_sum(many), INFINITY);
    many[41] = NAN;
    EXPECT_TRUE(std::isnan(exact_sum(many)));
}

}  // namespace
}  // namespace shoal::world
