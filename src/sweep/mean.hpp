#pragma once

#include "world/reduction.hpp"

namespace shoal::sweep {

// The mean of the values that are not missing. No error builds up, so that of a constant is that constant.
class Mean {
public:
    void add(double value);

    // NaN if there were none.
    [[nodiscard]] double value() const;

private:
    world::ExactSum sum_;
    double count_ = 0;
};

}  // namespace shoal::sweep
