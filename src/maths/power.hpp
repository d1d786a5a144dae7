// x^y = exp(y log x). The product can pass 700, so the logarithm needs ten more bits than a double has.
#pragma once

#include "maths/exponential.hpp"
#include "maths/logarithm.hpp"

namespace shoal::maths {

struct Pow {
    // It holds for a negative base with a whole exponent, and for zero with a positive one.
    template <class Number>
    static auto is_usual(Number x, Number y) {
        const Number size = abs(x);
        const Decomposed<Number> parts = decompose(size);
        // At least |log2 x|, and much cheaper.
        const Number most_octaves = abs(parts.exponent) + 2.0 * abs(parts.fraction);
        const auto is_in_range = is_positive_normal(size) && abs(y) * most_octaves <= 1021.0;
        const auto is_zero = x == 0.0 && y > 0.0;

        const auto can_round = abs(y) < 0x1p51;
        const auto has_known_sign = !has_minus_sign(x) || nearest_whole(y).value == y;
        return (is_in_range || is_zero) && (can_round && has_known_sign);
    }

    template <class Number>
    static Number usual(Number x, Number y) {
        const DoubleDouble<Number> logarithm = precise_log(decompose(abs(x)));
        const Number size = scale_within_range(unscaled_exp(wide_product(y, logarithm)));
        const auto sign = bits_of(x) & (nearest_whole(y).low_bits << sign_position);
        return from_bits(bits_of(select(x == 0.0, 0.0, size)) | sign);
    }
};

}  // namespace shoal::maths
