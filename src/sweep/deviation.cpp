#include "sweep/deviation.hpp"

#include <cmath>

namespace shoal::sweep {

void Deviation::add(double value) {
    if (std::isnan(value)) return;
    if (++count_ == 1) origin_ = value;
    const double shifted = value - origin_;
    const double from_old_mean = shifted - mean_;
    mean_ += from_old_mean / count_;
    squares_ += from_old_mean * (shifted - mean_);
}

double Deviation::value() const {
    return count_ < 2 ? std::nan("") : std::sqrt(squares_ / (count_ - 1));
}

}  // namespace shoal::sweep
