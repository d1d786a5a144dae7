#include "maths/exponential.hpp"

#include "maths/functions.hpp"

namespace shoal::maths {
namespace {

double power_of_two(int exponent) {
    return from_bits(static_cast<std::uint64_t>(exponent + exponent_bias) << fraction_bits);
}

}  // namespace

// In two steps, since 2^exponent may not be a double. Only the second can round.
double scale(const Unscaled<double>& x) {
    const int exponent = static_cast<int>(x.exponent.value);
    const int half = exponent / 2;
    return (x.significand * power_of_two(half)) * power_of_two(exponent - half);
}

double exp(double x) {
    if (Exp::is_usual(x)) return Exp::usual(x);
    if (std::isnan(x)) return not_a_number;
    if (abs(x) > exp_saturation) return x > 0 ? infinity : 0;
    return scale(unscaled_exp(x));
}

}  // namespace shoal::maths
