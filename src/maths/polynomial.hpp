// Polynomials by Estrin's scheme, whose parts the processor can work on side by side.
#pragma once

#include <array>
#include <cstddef>

namespace shoal::maths {
namespace estrin {

// So many terms are split after the first 2^level. The split is made early where that saves a squaring.
constexpr std::size_t level_of(std::size_t count) {
    std::size_t level = 0;
    while (count > std::size_t{3} << level) ++level;
    return level;
}

// squares[i] is x^(2^i).
template <std::size_t First, std::size_t Count, class Coefficients, class Squares>
auto terms(const Coefficients& coefficients, const Squares& squares) {
    if constexpr (Count == 1) {
        return coefficients[First];
    } else {
        constexpr std::size_t level = level_of(Count);
        constexpr std::size_t lower_count = std::size_t{1} << level;
        const auto lower = terms<First, lower_count>(coefficients, squares);
        const auto upper = terms<First + lower_count, Count - lower_count>(coefficients, squares);
        return lower + squares[level] * upper;
    }
}

}  // namespace estrin

template <class Number, std::size_t Count>
Number polynomial(Number x, const std::array<double, Count>& coefficients) {
    std::array<Number, estrin::level_of(Count) + 1> squares;
    squares[0] = x;
    for (std::size_t i = 1; i < squares.size(); ++i) squares[i] = squares[i - 1] * squares[i - 1];
    return estrin::terms<0, Count>(coefficients, squares);
}

}  // namespace shoal::maths
