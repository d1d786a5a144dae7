// The operations that the templates of this folder may use, besides arithmetic, comparisons and logic.
//
// IEEE 754 fixes each result, so every back end gets the same bits, provided that nothing is fused or
// reordered (-ffp-contract=off). A type that stands in for double supplies its own versions, which are
// found by argument-dependent lookup. The templates never branch on a value, nor make a Number from a
// constant alone.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace shoal::maths {

constexpr std::uint64_t bits_of(double x) {
    return std::bit_cast<std::uint64_t>(x);
}

constexpr double from_bits(std::uint64_t bits) {
    return std::bit_cast<double>(bits);
}

constexpr double select(bool condition, double if_true, double if_false) {
    return condition ? if_true : if_false;
}

constexpr std::uint64_t select(bool condition, std::uint64_t if_true, std::uint64_t if_false) {
    return condition ? if_true : if_false;
}

inline double abs(double x) {
    return std::fabs(x);
}

inline double floor(double x) {
    return std::floor(x);
}

inline double sqrt(double x) {
    return std::sqrt(x);
}

}  // namespace shoal::maths
