// exp x = 2^k exp r, where x = k ln 2 + r and |r| is at most about ln 2 / 2.
#pragma once

#include "maths/coefficients.hpp"
#include "maths/double_double.hpp"
#include "maths/polynomial.hpp"

namespace shoal::maths {

// significand * 2^exponent, which need not fit a double.
template <class Number>
struct Unscaled {
    Number significand;
    Whole<Number> exponent;
};

// The error before the last rounding is under half an ulp, so a result that is a double comes out exactly.
template <class Number>
Number exp_of_remainder(DoubleDouble<Number> remainder) {
    const Number x = remainder.high + remainder.low;
    const DoubleDouble<Number> line = exact_sum(1.0, remainder.high);
    const Number tail = (x * x) * polynomial(x, exp_coefficients);
    return line.high + ((line.low + remainder.low) + tail);
}

// For |x| <= exp_saturation.
template <class Number>
Unscaled<Number> unscaled_exp(Number x) {
    const Whole<Number> exponent = nearest_whole(x * one_over_ln2);
    const Number high = x - exponent.value * ln2_in_two[0];
    const Number low = exponent.value * -ln2_in_two[1];
    return {exp_of_remainder<Number>({high, low}), exponent};
}

// The same, with a low part of up to 2^-14.
template <class Number>
Unscaled<Number> unscaled_exp(DoubleDouble<Number> x) {
    const Whole<Number> exponent = nearest_whole(x.high * one_over_ln2);
    const Number high = x.high - exponent.value * ln2_in_two[0];
    const Number low = x.low - exponent.value * ln2_in_two[1];
    return {exp_of_remainder<Number>({high, low}), exponent};
}

// For a result that is a normal number.
template <class Number>
Number scale_within_range(const Unscaled<Number>& x) {
    return from_bits(bits_of(x.significand) + (x.exponent.low_bits << fraction_bits));
}

// For a result that may also be subnormal, zero or infinite.
double scale(const Unscaled<double>& x);

// Beyond this on either side, exp is well into overflow or underflow.
inline constexpr double exp_saturation = 750;

struct Exp {
    template <class Number>
    static auto is_usual(Number x) {
        return abs(x) <= 708.0;
    }

    template <class Number>
    static Number usual(Number x) {
        return scale_within_range(unscaled_exp(x));
    }
};

}  // namespace shoal::maths
