#include "sweep/mean.hpp"

#include <cmath>

namespace shoal::sweep {

void Mean::add(double value) {
    if (std::isnan(value)) return;
    sum_.add({&value, 1});
    ++count_;
}

double Mean::value() const {
    // The sum is rounded and then the quotient, so three of 0.1 give 0.10000000000000002 here.
    const double rough = sum_.value() / count_;
    const double product = rough * count_;
    if (!std::isfinite(product)) return rough;

    // What that leaves over, exactly, puts it right.
    const double product_error = std::fma(rough, count_, -product);
    world::ExactSum remainder = sum_;
    remainder.add(std::array{-product, -product_error});
    return rough + remainder.value() / count_;
}

}  // namespace shoal::sweep
