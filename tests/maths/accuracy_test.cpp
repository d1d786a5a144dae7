// Shoal's transcendental functions against MPFR. SHOAL_MATHS_SAMPLES=100 takes a hundred times the samples.
#include <gtest/gtest.h>
#include <mpfr.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <vector>

#include "base/mix.hpp"
#include "maths/arctangent.hpp"
#include "maths/functions.hpp"
#include "maths/power.hpp"
#include "maths/strict_maths.hpp"
#include "maths/trigonometric.hpp"
#include "maths/ulp_check.hpp"

namespace shoal::test {
namespace {

class ArgumentDraws {
public:
    double between(double low, double high) { return low + (high - low) * fraction_of(next()); }
    double whole(int low, int high) { return std::floor(between(low, high + 1)); }
    double either_sign(double x) { return next() % 2 == 0 ? x : -x; }
    double any_double() { return maths::from_bits(next()); }

    // Positive, with each binary exponent as likely as any other.
    double of_magnitude(int lowest, int highest) {
        const double significand = between(1, 2);
        return std::ldexp(significand, static_cast<int>(whole(lowest, highest)));
    }

    // From one ulp to a few hundredths away.
    double close_to(double x) { return x + x * either_sign(of_magnitude(-53, -6)); }

private:
    std::uint64_t next() { return mix(1, counter_++); }

    std::uint64_t counter_ = 0;
};

long maths_rounds() {
    const char* factor = std::getenv("SHOAL_MATHS_SAMPLES");
    return 10'000 * (factor == nullptr ? 1 : std::max(std::strtol(factor, nullptr, 10), 1L));
}

// Where a function changes its method or its kind of result, with both neighbours and both signs.
std::vector<double> borderline_doubles() {
    const std::vector<double> borders = {
        0,
        0x1p-1074,
        0x1p-1022,
        0x1p-537,
        0x1p-27,
        0.5,
        maths::sqrt_half,
        std::numbers::pi / 4,
        1,
        1.5,
        2,
        3,
        708,
        750,
        1021,
        1023,
        1024,
        1074,
        1075,
        0x1p20,
        0x1p51,
        0x1p52,
        0x1p53,
        0x1p63,
        0x1p64,
        0x1p1023,
        maths::largest_finite,
    };
    std::vector<double> all = {maths::not_a_number, -maths::not_a_number};
    for (const double border : borders) {
        for (const double x : {std::nextafter(border, 0), border, std::nextafter(border, maths::infinity)}) {
            all.insert(all.end(), {x, -x});
        }
    }
    return all;
}

// The moderate angles that are within 2^-44 of a multiple of pi / 2.
std::vector<double> moderate_angles_near_axes() {
    MpfrNumber half_pi(0, 192);
    MpfrNumber multiple(0, 192);
    MpfrNumber gap;
    mpfr_acos(half_pi.get(), MpfrNumber(0).get(), MPFR_RNDN);
    std::vector<double> angles;
    while (maths::is_moderate_angle(multiple.rounded())) {
        mpfr_add(multiple.get(), multiple.get(), half_pi.get(), MPFR_RNDN);
        mpfr_sub_d(gap.get(), multiple.get(), multiple.rounded(), MPFR_RNDN);
        if (std::fabs(gap.rounded()) < 0x1p-44) angles.push_back(multiple.rounded());
    }
    return angles;
}

// The n 2^exponent with n < 2^53 that is nearest to a multiple of pi / 2. Such an n is a denominator in the
// continued fraction of 2^exponent / (pi / 2).
double angle_nearest_an_axis(int exponent) {
    MpfrNumber rest(0, 1400);
    mpfr_const_pi(rest.get(), MPFR_RNDN);
    mpfr_d_div(rest.get(), std::ldexp(2, exponent), rest.get(), MPFR_RNDN);
    double previous = 0;
    double denominator = 1;
    while (true) {
        mpfr_frac(rest.get(), rest.get(), MPFR_RNDN);
        mpfr_ui_div(rest.get(), 1, rest.get(), MPFR_RNDN);
        const double next = std::floor(mpfr_get_d(rest.get(), MPFR_RNDZ)) * denominator + previous;
        if (next >= 0x1p53) return std::ldexp(denominator, exponent);
        previous = denominator;
        denominator = next;
    }
}

template <class Check>
void check_angles(Check&& checker) {
    for (const double x : borderline_doubles()) checker.check(x);
    for (const double x : moderate_angles_near_axes()) checker.check(x);
    for (int exponent = -52; exponent <= 971; ++exponent) {
        const double x = angle_nearest_an_axis(exponent);
        checker.check(x);
        checker.check(-x);
    }
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        checker.check(draw.any_double());
        checker.check(draw.between(-7, 7));
        checker.check(draw.between(-0x1p20, 0x1p20));
        checker.check(draw.either_sign(draw.of_magnitude(-30, 70)));
        checker.check(draw.close_to(draw.whole(-16, 16) * std::numbers::pi / 4));
        // The polynomials' tails, and so their rounding errors, are largest at the ends.
        const double axis = draw.whole(-100, 100) * std::numbers::pi / 2;
        checker.check(axis + draw.either_sign(draw.between(0.7, 0.8)));
    }
}

TEST(Maths, SinIsWithinOneUlp) {
    check_angles(UlpCheck<maths::Sin, maths::sin, mpfr_sin>(1));
}

TEST(Maths, CosIsWithinOneUlp) {
    check_angles(UlpCheck<maths::Cos, maths::cos, mpfr_cos>(1));
}

TEST(Maths, TanIsWithinTwoUlps) {
    check_angles(UlpCheck<maths::Tan, maths::tan, mpfr_tan>(2));
}

template <auto Strict>
struct NearZeroTemplates {
    template <class Number>
    static auto is_usual(Number x) {
        return x >= -0.8 && x <= 0.8;
    }

    static strict_maths::Number usual(strict_maths::Number x) { return Strict(x); }
};

template <class Check>
void check_small_angles(Check&& checker) {
    for (const double x : {0.0, 0x1p-1074, 0.8, -0.8}) checker.check(x);
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        checker.check(draw.between(-0.8, 0.8));
        checker.check(draw.between(0.7, 0.8));
        checker.check(draw.either_sign(draw.of_magnitude(-60, -2)));
    }
}

TEST(Maths, SinNearZeroIsWithinOneUlp) {
    using Templates = NearZeroTemplates<maths::sin_near_zero<strict_maths::Number>>;
    check_small_angles(UlpCheck<Templates, maths::sin_near_zero<double>, mpfr_sin>(1));
}

TEST(Maths, CosNearZeroIsWithinOneUlp) {
    using Templates = NearZeroTemplates<maths::cos_near_zero<strict_maths::Number>>;
    check_small_angles(UlpCheck<Templates, maths::cos_near_zero<double>, mpfr_cos>(1));
}

TEST(Maths, Atan2IsWithinTwoUlps) {
    UlpCheck<maths::Atan2, maths::atan2, mpfr_atan2> checker(2);
    const std::vector<double> borders = borderline_doubles();
    for (const double y : borders) {
        for (const double x : borders) checker.check(y, x);
    }
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        const double any = draw.any_double();
        checker.check(any, draw.any_double());
        checker.check(any * draw.between(-3, 3), any);

        const double x = draw.either_sign(draw.between(1, 2));
        checker.check(draw.either_sign(draw.of_magnitude(-60, 60)), x);
        checker.check(x * draw.between(-2.5, 2.5), x);
        checker.check(x * draw.between(0.45, 0.6), x);
        // The angle's ulp is half the slope's just above a slope of 1/4.
        checker.check(x * draw.close_to(0.25), x);

        for (const double extreme : {0x1p-1050, 0x1p1023}) {
            const double y = extreme * draw.between(-2, 2);
            checker.check(y, extreme * draw.between(-2, 2));
        }
    }
}

TEST(Maths, ExpIsWithinOneUlp) {
    UlpCheck<maths::Exp, maths::exp, mpfr_exp> checker(1);
    for (const double x : borderline_doubles()) checker.check(x);
    for (const double octaves : {1024, -1022, -1074, -1075}) {
        const double threshold = octaves * std::numbers::ln2;
        for (int step = -8; step <= 8; ++step) checker.check(threshold + step * 0x1p-43);
    }
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        checker.check(draw.any_double());
        checker.check(draw.between(-2, 2));
        checker.check(draw.between(-750, 750));
        checker.check(draw.between(-712, -707));
        checker.check(draw.either_sign(draw.of_magnitude(-60, 9)));
        checker.check(draw.close_to(draw.whole(-40, 40) * std::numbers::ln2 / 2));
    }
}

TEST(Maths, LogIsWithinOneUlp) {
    UlpCheck<maths::Log, maths::log, mpfr_log> checker(1);
    for (const double x : borderline_doubles()) checker.check(x);
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        checker.check(draw.any_double());
        checker.check(draw.of_magnitude(-1074, -1020));
        checker.check(draw.of_magnitude(-4, 4));
        checker.check(draw.between(0.5, 2));
        checker.check(draw.close_to(1));
        checker.check(draw.close_to(maths::sqrt_half * draw.whole(1, 4)));
    }
}

using PowCheck = UlpCheck<maths::Pow, maths::pow, mpfr_pow>;

TEST(Maths, PowIsWithinOneUlpForModestResults) {
    PowCheck checker(1);
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        const double x = draw.of_magnitude(-10, 10);
        checker.check(x, draw.between(-10, 10));
        checker.check(-x, draw.whole(-10, 10));
        checker.check(x, draw.either_sign(draw.of_magnitude(-70, 0)));
    }
}

TEST(Maths, PowIsWithinTwoUlps) {
    PowCheck checker(2);
    const std::vector<double> borders = borderline_doubles();
    for (const double x : borders) {
        for (const double y : borders) checker.check(x, y);
    }
    ArgumentDraws draw;
    for (long left = maths_rounds(); left > 0; --left) {
        const double any = draw.any_double();
        checker.check(any, draw.any_double());
        // The logarithm's error counts most when the result is near either end of the range.
        const double extreme = draw.either_sign(draw.between(700, 750));
        for (const double x : {std::fabs(any), draw.between(0.5, 2), draw.close_to(1), draw.close_to(1.4)}) {
            const double y = (left % 2 == 0 ? extreme : draw.between(-750, 750)) / maths::log(x);
            checker.check(x, y);
            checker.check(-x, std::floor(y));
        }
    }
}

TEST(Maths, IsExactAtZeroAndOne) {
    EXPECT_EQ(maths::exp(0), 1);
    EXPECT_EQ(maths::log(1), 0);
    EXPECT_EQ(maths::cos(0), 1);
    EXPECT_EQ(maths::sin_near_zero(0.0), 0);
    EXPECT_EQ(maths::cos_near_zero(0.0), 1);
    EXPECT_EQ(maths::sin(std::numbers::pi / 2), 1);
    EXPECT_EQ(maths::cos(std::numbers::pi), -1);
    EXPECT_EQ(maths::log(std::numbers::e), 1);
    EXPECT_EQ(maths::exp(1), std::numbers::e);
}

TEST(Maths, PowIsExactForExponentsZeroAndOne) {
    std::vector<double> bases = borderline_doubles();
    ArgumentDraws draw;
    for (long left = 20 * maths_rounds(); left > 0; --left) bases.push_back(draw.any_double());
    for (const double x : bases) {
        ASSERT_EQ(maths::pow(x, 0), 1) << x;
        if (std::isnan(x)) continue;
        ASSERT_EQ(maths::pow(x, 1), x);
    }
}

TEST(Maths, PowIsExactForPowersOfTwo) {
    for (int k = -1080; k <= 1030; ++k) {
        ASSERT_EQ(maths::pow(2, k), std::ldexp(1, k)) << k;
        ASSERT_EQ(maths::pow(-0.5, -k), std::ldexp(k % 2 == 0 ? 1 : -1, k)) << k;
    }
}

TEST(Maths, PowIsExactForWholeNumbers) {
    for (int whole = 2; whole <= 20'000; ++whole) {
        const double base = whole;
        double power = base;
        for (int exponent = 1; power < 0x1p53; ++exponent) {
            ASSERT_EQ(maths::pow(base, exponent), power);
            ASSERT_EQ(maths::pow(-base, exponent), exponent % 2 == 0 ? power : -power);
            ASSERT_EQ(maths::pow(base * base, exponent / 2.0), power);
            power *= base;
        }
    }
    EXPECT_EQ(maths::pow(10, 22), 1e22);
}

TEST(Maths, Atan2IsCorrectlyRoundedOnAxesAndDiagonals) {
    struct Direction {
        double y;
        double x;
        double degrees;
    };
    const std::vector<Direction> directions = {{0, 1, 0}, {1, 1, 45}, {1, 0, 90}, {1, -1, 135}, {0, -1, 180}};
    for (const auto [y, x, degrees] : directions) {
        MpfrNumber exact;
        mpfr_atan2(exact.get(), MpfrNumber(y).get(), MpfrNumber(x).get(), MPFR_RNDN);
        for (const double size : {0x1p-1074, 0.1, 1.0, 3.0, 1e300, maths::largest_finite}) {
            const double angle = maths::atan2(y * size, x * size);
            EXPECT_EQ(angle, exact.rounded());
            EXPECT_EQ(angle / std::numbers::pi * 180, degrees);
            EXPECT_EQ(maths::atan2(-y * size, x * size), -angle);
        }
    }
}

TEST(Maths, CommonArgumentsStayOnLanes) {
    EXPECT_TRUE(maths::Sin::is_usual(-1e6));
    EXPECT_TRUE(maths::Cos::is_usual(1e6));
    EXPECT_TRUE(maths::Tan::is_usual(0.0));
    EXPECT_TRUE(maths::Atan2::is_usual(0.0, 0.0));
    EXPECT_TRUE(maths::Atan2::is_usual(-1.0, 0.0));
    EXPECT_TRUE(maths::Exp::is_usual(-700.0));
    EXPECT_TRUE(maths::Log::is_usual(1e-300));
    EXPECT_TRUE(maths::Pow::is_usual(0.0, 0.5));
    EXPECT_TRUE(maths::Pow::is_usual(-3.0, 2.0));
    EXPECT_TRUE(maths::Pow::is_usual(0.999, 1e5));
}

}  // namespace
}  // namespace shoal::test
