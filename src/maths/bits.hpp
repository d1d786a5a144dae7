// The layout of a double, and ways to round one that rely on it.
#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "maths/primitives.hpp"

namespace shoal::maths {

inline constexpr int fraction_bits = 52;
inline constexpr int exponent_bias = 1023;
inline constexpr int sign_position = 63;
inline constexpr std::uint64_t sign_mask = std::uint64_t{1} << sign_position;
inline constexpr std::uint64_t fraction_mask = (std::uint64_t{1} << fraction_bits) - 1;

inline constexpr double smallest_normal = std::numeric_limits<double>::min();
inline constexpr double largest_finite = std::numeric_limits<double>::max();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

// The only NaN that the functions return. Those that arithmetic makes differ between processors.
inline constexpr double not_a_number = from_bits(0x7ff8000000000000);

template <class Number>
using Integer = decltype(bits_of(std::declval<Number>()));

template <class Number>
struct Whole {
    Number value;
    Integer<Number> low_bits;  // The lowest 51 are those of the value, in two's complement.
};

// For |x| < 2^51. Adding a number whose last place is the units makes the processor do the rounding.
template <class Number>
Whole<Number> nearest_whole(Number x) {
    constexpr double rounder = 0x1.8p52;
    const Number sum = x + rounder;
    return {sum - rounder, bits_of(sum)};
}

// Cuts x to so many significant bits. A product is exact if its factors have at most 53 between them.
template <int Count, class Number>
Number leading_bits(Number x) {
    constexpr std::uint64_t mask = ~std::uint64_t{0} << (fraction_bits + 1 - Count);
    return from_bits(bits_of(x) & mask);
}

// Unlike x < 0, this holds for -0.
template <class Number>
auto has_minus_sign(Number x) {
    return (bits_of(x) >> sign_position) != std::uint64_t{0};
}

template <class Number>
auto is_positive_normal(Number x) {
    return x >= smallest_normal && x <= largest_finite;
}

}  // namespace shoal::maths
