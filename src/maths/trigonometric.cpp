#include "maths/trigonometric.hpp"

#include "maths/functions.hpp"

namespace shoal::maths {

double sin(double x) {
    if (Sin::is_usual(x)) return Sin::usual(x);
    return std::isfinite(x) ? sin_of_reduced(reduce_large_angle(x)) : not_a_number;
}

double cos(double x) {
    if (Cos::is_usual(x)) return Cos::usual(x);
    return std::isfinite(x) ? cos_of_reduced(reduce_large_angle(x)) : not_a_number;
}

double tan(double x) {
    if (Tan::is_usual(x)) return Tan::usual(x);
    return std::isfinite(x) ? tan_of_reduced(reduce_large_angle(x)) : not_a_number;
}

}  // namespace shoal::maths
