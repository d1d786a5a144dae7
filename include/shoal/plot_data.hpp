// What one of a model's `plots:` shows at one tick.
#pragma once

#include <cstddef>
#include <vector>

#pragma GCC visibility push(default)
namespace shoal {

/// That of `lines` or `path` is empty, since those show the monitors' rows.
struct PlotData {
    /// A longer list of dots or bars is sampled evenly.
    static constexpr std::size_t most_marks = 5000;
    static constexpr std::size_t most_bins = 1000;

    std::size_t total = 0;        ///< the length of the list
    std::vector<double> heights;  ///< of the bins, the bars or the dots
    std::vector<double> places;   ///< each dot's x, or each bar's place in its list

    /// Of a histogram. A bin holds its lower edge, and the last one holds `high` too.
    double low = 0;
    double high = 0;
    std::size_t below = 0;
    std::size_t above = 0;

    std::size_t missing = 0;  ///< the values that a histogram or the dots have no place for, such as NaN
};

}  // namespace shoal
#pragma GCC visibility pop
