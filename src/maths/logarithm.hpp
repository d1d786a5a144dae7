// log x = k ln 2 + log(1 + f), where x = 2^k (1 + f). Then log(1 + f) = 2 atanh s, where s = f / (2 + f).
#pragma once

#include "maths/coefficients.hpp"
#include "maths/double_double.hpp"
#include "maths/polynomial.hpp"

namespace shoal::maths {

// (1 + fraction) * 2^exponent, where 1 + fraction lies between sqrt(1/2) and sqrt(2).
template <class Number>
struct Decomposed {
    Number fraction;
    Number exponent;
};

// For a positive normal number.
template <class Number>
Decomposed<Number> decompose(Number x) {
    // This carries into the exponent when the significand is sqrt(2) or more.
    const auto carried = bits_of(x) + (bits_of(1.0) - bits_of(sqrt_half));
    const Number significand = from_bits((carried & fraction_mask) + bits_of(sqrt_half));

    // A small integer laid over the last bits of 2^52 adds itself to it.
    constexpr double carrier = 0x1p52;
    const Number exponent =
        from_bits((carried >> fraction_bits) | bits_of(carrier)) - (carrier + exponent_bias);
    return {significand - 1.0, exponent};
}

// For a positive number that may be subnormal.
Decomposed<double> decompose_finite(double x);

// Since 2 s = f - f^2 / 2 + s f^2 / 2, the rounding of s need only touch the smallest terms.
template <class Number>
Number log_of_decomposed(Decomposed<Number> x) {
    const Number f = x.fraction;
    const Number s = f / (2.0 + f);
    const Number square = s * s;
    const Number tail = (s * square) * polynomial(square, log_coefficients);

    const Number quadratic = (0.5 * f) * f;
    const Number small_terms = (s * quadratic + x.exponent * ln2_in_two[1]) + tail;
    return x.exponent * ln2_in_two[0] + (f - (quadratic - small_terms));
}

// The logarithm to about 64 bits, with a high part of `half_precision` bits.
//
// Here s is cut short, so that the first two terms of 2 atanh s are exact. What that leaves out is
// log(1 + gap), where 1 + gap = (1 + f) (1 - s) / (1 + s), and |gap| < 2^-16.
template <class Number>
DoubleDouble<Number> precise_log(Decomposed<Number> x) {
    const Number f = x.fraction;
    const Number two_thirds_s = leading_bits<16>(f / (3.0 + 1.5 * f));
    const Number s = 1.5 * two_thirds_s;
    const Number square = s * s;
    const Number linear = s + s;
    const Number cubic = two_thirds_s * square;
    const Number tail = (cubic * square) * polynomial(square, precise_log_coefficients);

    // s has at most 18 bits, so both products are exact.
    const Number f_high = leading_bits<35>(f);
    const Number gap = (((f - linear) - s * f_high) - s * (f - f_high)) / (1.0 + s);
    const Number gap_log = gap + (gap * gap) * (gap * (1.0 / 3) - 0.5);

    const Number octaves = x.exponent * ln2_in_two[0];
    const Number small_terms = (gap_log + x.exponent * ln2_in_two[1]) + tail;
    const Number high = leading_bits<half_precision>(((octaves + linear) + cubic) + small_terms);
    // Each term cancels most of what went before, so nothing that matters is rounded away.
    const Number low = (((octaves - high) + linear) + cubic) + small_terms;
    return {high, low};
}

struct Log {
    template <class Number>
    static auto is_usual(Number x) {
        return is_positive_normal(x);
    }

    template <class Number>
    static Number usual(Number x) {
        return log_of_decomposed(decompose(x));
    }
};

}  // namespace shoal::maths
