// Measures a function's error against MPFR, in units in the last place.
#pragma once

#include <gtest/gtest.h>
#include <mpfr.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <iostream>
#include <sstream>
#include <string>

#include "maths/primitives.hpp"
#include "maths/strict_maths.hpp"

namespace shoal::test {

class MpfrNumber {
public:
    explicit MpfrNumber(double value = 0, mpfr_prec_t precision = 96) {
        mpfr_init2(value_, precision);
        mpfr_set_d(value_, value, MPFR_RNDN);
    }
    MpfrNumber(const MpfrNumber&) = delete;
    MpfrNumber& operator=(const MpfrNumber&) = delete;
    ~MpfrNumber() { mpfr_clear(value_); }

    mpfr_ptr get() { return value_; }
    double rounded() const { return mpfr_get_d(value_, MPFR_RNDN); }

private:
    mpfr_t value_;
};

// Infinite if a NaN, an infinity, an exact zero or a sign is wrong.
inline double ulps_from_exact(double result, MpfrNumber& exact) {
    const double nearest = exact.rounded();
    const bool is_same =
        maths::bits_of(result) == maths::bits_of(std::isnan(nearest) ? maths::not_a_number : nearest);
    if (!std::isfinite(nearest) || mpfr_zero_p(exact.get())) return is_same ? 0 : maths::infinity;
    if (std::isnan(result) || std::signbit(result) != std::signbit(nearest)) return maths::infinity;

    const mpfr_exp_t last_place = std::max<mpfr_exp_t>(mpfr_get_exp(exact.get()) - 53, -1074);
    MpfrNumber error;
    mpfr_sub_d(error.get(), exact.get(), result, MPFR_RNDN);
    mpfr_mul_2si(error.get(), error.get(), -last_place, MPFR_RNDN);
    return std::fabs(error.rounded());
}

template <class... Doubles>
std::string hexadecimal_arguments(Doubles... arguments) {
    std::ostringstream text;
    ((text << ' ' << std::hexfloat << arguments), ...);
    return text.str();
}

// Tries a function on arguments, and at the end of its scope holds the largest error to a bound.
template <class Templates, auto Function, auto Exact>
class UlpCheck {
public:
    explicit UlpCheck(double bound) : bound_(bound) {}

    ~UlpCheck() {
        std::cout << "largest error " << largest_ << " ulp in " << count_ << " samples, at" << worst_ << '\n';
        EXPECT_LT(largest_, bound_);
        EXPECT_EQ(disagreement_, "") << "The templates give other bits than the function.";
    }

    template <std::same_as<double>... Doubles>
    void check(Doubles... arguments) {
        const double result = Function(arguments...);
        if (!templates_agree(result, arguments...)) disagreement_ = hexadecimal_arguments(arguments...);

        MpfrNumber exact;
        Exact(exact.get(), MpfrNumber(arguments).get()..., MPFR_RNDN);
        const double error = ulps_from_exact(result, exact);
        ++count_;
        if (error <= largest_) return;
        largest_ = error;
        worst_ = hexadecimal_arguments(arguments...);
    }

private:
    // `usual` runs on every argument, as it does on lanes, so that the sanitizers see it do so.
    template <class... Doubles>
    static bool templates_agree(double result, Doubles... arguments) {
        const bool is_usual = Templates::is_usual(strict_maths::Number::wrap(arguments)...).raw();
        const double usual = Templates::usual(strict_maths::Number::wrap(arguments)...).raw();
        if (is_usual != Templates::is_usual(arguments...)) return false;
        return !is_usual || (!std::isnan(usual) && maths::bits_of(usual) == maths::bits_of(result));
    }

    double bound_;
    double largest_ = 0;
    long count_ = 0;
    std::string worst_;
    std::string disagreement_;
};

}  // namespace shoal::test
