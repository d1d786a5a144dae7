#include "maths/arctangent.hpp"

#include "maths/functions.hpp"

namespace shoal::maths {

double atan2(double y, double x) {
    if (Atan2::is_usual(y, x)) return Atan2::usual(y, x);
    if (std::isnan(y) || std::isnan(x)) return not_a_number;
    // Their sum overflowed, so both are large and halve exactly.
    if (std::isfinite(y) && std::isfinite(x)) return Atan2::usual(y / 2, x / 2);

    const auto beside_infinity = [](double value) {
        return std::copysign(std::isinf(value) ? 1.0 : 0.0, value);
    };
    return Atan2::usual(beside_infinity(y), beside_infinity(x));
}

}  // namespace shoal::maths
