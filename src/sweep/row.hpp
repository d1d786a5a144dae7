// What one run of a sweep comes to.
#pragma once

#include "sweep/design.hpp"

namespace shoal::sweep {

// A missing value is NaN. Text is an enum's value, or an error.
using Value = std::variant<std::int64_t, double, bool, std::string>;

// A value for each of columns_of(). The first is the run's number.
using Row = std::vector<Value>;

// The `error` of a run that ran out of memory with no limit given. Where and when it did so hang on the
// machine, and on how the work was shared out, so its row has neither a line nor `ticks`.
inline constexpr std::string_view over_memory_share = "the run needed more than its share of memory";

std::vector<std::string> columns_of(const Design& design);

// Makes the run. If the model fails, the row says so; only Interrupted is thrown.
Row row_of(const Design& design, std::int64_t run);

}  // namespace shoal::sweep
