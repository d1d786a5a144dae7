#include "maths/power.hpp"

#include "maths/functions.hpp"

namespace shoal::maths {
namespace {

// Infinity counts as whole and even, like every double from 2^53 up.
bool is_whole(double x) {
    return floor(x) == x;
}

bool is_odd(double x) {
    return abs(x) >= 1 && is_whole(x) && !is_whole(x / 2);
}

double power_of_size(double size, double y) {
    if (size == 1) return 1;
    const double limit = (size > 1) == (y > 0) ? infinity : 0;
    if (size == 0 || std::isinf(size) || std::isinf(y)) return limit;

    const DoubleDouble<double> product = wide_product(y, precise_log(decompose_finite(size)));
    if (abs(product.high) > exp_saturation) return limit;
    return scale(unscaled_exp(product));
}

}  // namespace

double pow(double x, double y) {
    if (Pow::is_usual(x, y)) return Pow::usual(x, y);
    if (x == 1 || y == 0) return 1;
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    if (x < 0 && std::isfinite(x) && !is_whole(y)) return not_a_number;

    const double size = power_of_size(abs(x), y);
    return has_minus_sign(x) && is_odd(y) ? -size : size;
}

}  // namespace shoal::maths
