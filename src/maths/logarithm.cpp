#include "maths/logarithm.hpp"

#include "maths/functions.hpp"

namespace shoal::maths {

Decomposed<double> decompose_finite(double x) {
    if (x >= smallest_normal) return decompose(x);
    const Decomposed<double> raised = decompose(x * 0x1p52);
    return {raised.fraction, raised.exponent - 52};
}

double log(double x) {
    if (Log::is_usual(x)) return Log::usual(x);
    if (std::isnan(x) || x < 0) return not_a_number;
    if (x == 0) return -infinity;
    if (x == infinity) return infinity;
    return log_of_decomposed(decompose_finite(x));
}

}  // namespace shoal::maths
