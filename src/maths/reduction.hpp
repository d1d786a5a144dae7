// Argument reduction: an angle as a whole number of quarter turns and a remainder of at most about pi / 4.
#pragma once

#include "maths/coefficients.hpp"
#include "maths/double_double.hpp"

namespace shoal::maths {

template <class Number>
struct ReducedAngle {
    Integer<Number> quarter_turns;  // Only the lowest two bits count.
    DoubleDouble<Number> remainder;
};

template <class Number>
auto is_moderate_angle(Number x) {
    return abs(x) <= 0x1p20;
}

// Cody and Waite's method. It takes four parts of pi / 2, since the remainder can be as small as 2^-61.
template <class Number>
ReducedAngle<Number> reduce_moderate_angle(Number x) {
    const Whole<Number> quarter_turns = nearest_whole(x * two_over_pi);
    const Number count = quarter_turns.value;
    // Exact, since neither part has a bit below 2^-53.
    const Number rough = (x - count * half_pi_in_four[0]) - count * half_pi_in_four[1];
    const auto [high, low] = exact_difference(rough, count * half_pi_in_four[2]);
    return {quarter_turns.low_bits, {high, low - count * half_pi_in_four[3]}};
}

// For any finite angle that is not moderate.
ReducedAngle<double> reduce_large_angle(double x);

}  // namespace shoal::maths
