// Sine, cosine and tangent.
#pragma once

#include "maths/polynomial.hpp"
#include "maths/reduction.hpp"

namespace shoal::maths {

// sin x - x
template <class Number>
Number sin_tail(Number x, Number square) {
    return (x * square) * polynomial(square, sin_coefficients);
}

// cos x - (1 - x^2 / 2)
template <class Number>
Number cos_tail(Number square) {
    return (square * square) * polynomial(square, cos_coefficients);
}

// Under 1 ulp for |x| <= 0.8. Its bits are not always those of sin, and it gives +0 for -0.
template <class Number>
Number sin_near_zero(Number x) {
    return x + sin_tail(x, x * x);
}

// Under 1 ulp for |x| <= 0.8. Its bits are not always those of cos.
template <class Number>
Number cos_near_zero(Number x) {
    const Number square = x * x;
    const DoubleDouble<Number> parabola = exact_difference(1.0, 0.5 * square);
    return parabola.high + (parabola.low + cos_tail(square));
}

// a + (b + c), except that it stays -0 when a is -0 and the others are zeros.
template <class Number>
Number sum_keeping_zero(Number a, Number b, Number c) {
    return a - ((0.0 - b) - c);
}

template <class Number>
auto is_odd_quarter(const ReducedAngle<Number>& angle) {
    return (angle.quarter_turns & std::uint64_t{1}) != std::uint64_t{0};
}

// The sine and cosine of an angle differ only in the last few steps, so the compiler can share the rest.
template <class Number>
Number sin_of_reduced(const ReducedAngle<Number>& angle) {
    const auto [x, low] = angle.remainder;
    const Number square = x * x;
    const DoubleDouble<Number> parabola = exact_difference(1.0, 0.5 * square);

    // The low part counts by the slope, which need only be rough.
    const Number sine = sum_keeping_zero(x, low * parabola.high, sin_tail(x, square));
    const Number cosine = parabola.high + ((parabola.low - low * x) + cos_tail(square));

    const auto half_turn_sign = (angle.quarter_turns >> 1) << sign_position;
    return from_bits(bits_of(select(is_odd_quarter(angle), cosine, sine)) ^ half_turn_sign);
}

template <class Number>
Number cos_of_reduced(const ReducedAngle<Number>& angle) {
    return sin_of_reduced<Number>({angle.quarter_turns + std::uint64_t{1}, angle.remainder});
}

// Dividing out the pole at pi / 2 halves the length of the polynomial.
template <class Number>
Number tan_of_reduced(const ReducedAngle<Number>& angle) {
    const auto [x, low] = angle.remainder;
    const Number square = x * x;
    const Number tail = (x * square) / (half_pi_squared - square) * polynomial(square, tan_coefficients);
    const Number tangent = sum_keeping_zero(x, low * (1.0 + square), tail);
    return select(is_odd_quarter(angle), -1.0 / tangent, tangent);
}

struct Sin {
    template <class Number>
    static auto is_usual(Number x) {
        return is_moderate_angle(x);
    }

    template <class Number>
    static Number usual(Number x) {
        return sin_of_reduced(reduce_moderate_angle(x));
    }
};

struct Cos {
    template <class Number>
    static auto is_usual(Number x) {
        return is_moderate_angle(x);
    }

    template <class Number>
    static Number usual(Number x) {
        return cos_of_reduced(reduce_moderate_angle(x));
    }
};

struct Tan {
    template <class Number>
    static auto is_usual(Number x) {
        return is_moderate_angle(x);
    }

    template <class Number>
    static Number usual(Number x) {
        return tan_of_reduced(reduce_moderate_angle(x));
    }
};

}  // namespace shoal::maths
