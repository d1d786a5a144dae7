#pragma once

namespace shoal::sweep {

// The sample standard deviation of the values that are not missing, by Welford's method.
class Deviation {
public:
    void add(double value);

    // NaN if there were fewer than two, or if one was infinite.
    [[nodiscard]] double value() const;

private:
    // The first value. Taking it from each keeps a small spread about a large mean accurate.
    double origin_ = 0;
    double count_ = 0;
    double mean_ = 0;
    double squares_ = 0;  // about the mean
};

}  // namespace shoal::sweep
