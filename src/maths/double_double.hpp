// Numbers held as the sum of two doubles, for the steps where 53 bits are too few.
#pragma once

#include "maths/bits.hpp"

namespace shoal::maths {

template <class Number>
struct DoubleDouble {
    Number high;
    Number low;
};

// a + b and its rounding error (Dekker). Exact if a is a multiple of b's last place, as when |a| >= |b|.
template <class NumberOrConstant, class Number>
DoubleDouble<Number> exact_sum(NumberOrConstant a, Number b) {
    const Number sum = a + b;
    return {sum, (a - sum) + b};
}

// a - b, likewise.
template <class NumberOrConstant, class Number>
DoubleDouble<Number> exact_difference(NumberOrConstant a, Number b) {
    const Number difference = a - b;
    return {difference, (a - difference) - b};
}

inline constexpr int half_precision = 26;

// a b to about 76 bits, if b.high has at most `half_precision` bits. The low part of the result may
// reach 2^-24 of the high part.
template <class Number>
DoubleDouble<Number> wide_product(Number a, DoubleDouble<Number> b) {
    const Number a_high = leading_bits<half_precision>(a);
    const Number a_low = a - a_high;
    return {a_high * b.high, a_low * b.high + a * b.low};
}

}  // namespace shoal::maths
