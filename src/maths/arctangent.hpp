// The angle of the point (x, y), as that of the nearest axis or diagonal plus a small arctangent.
#pragma once

#include "maths/bits.hpp"
#include "maths/coefficients.hpp"
#include "maths/polynomial.hpp"

namespace shoal::maths {

struct Atan2 {
    template <class Number>
    static auto is_usual(Number y, Number x) {
        return abs(y) + abs(x) <= largest_finite;
    }

    template <class Number>
    static Number usual(Number y, Number x) {
        const Number rise = abs(y);
        const Number run = abs(x);
        // Between these, rise and run are within a factor of two, so their difference is exact.
        const auto is_flat = rise + rise <= run;
        const auto is_steep = run + run < rise;

        // Turn the point back by 0, 1 or 2 eighths of a turn, which leaves a slope of at most 1/2.
        const Number eighths = select(is_flat, 0.0, select(is_steep, 2.0, 1.0));
        const Number across = select(is_steep, 0.0, rise) - select(is_flat, 0.0, run);
        const Number along = select(is_flat, 0.0, rise) + select(is_steep, 0.0, run);
        const Number slope = across / select(along == 0.0, 1.0, along);

        const Number square = slope * slope;
        const Number tail = (slope * square) * polynomial(square, atan_coefficients);

        // On the left the answer is pi - angle, which is |angle - pi|.
        const Number base = eighths - select(has_minus_sign(x), 4.0, 0.0);
        const Number angle = base * quarter_pi_in_two[0] + (slope + (base * quarter_pi_in_two[1] + tail));
        return from_bits(bits_of(abs(angle)) | (bits_of(y) & sign_mask));
    }
};

}  // namespace shoal::maths
