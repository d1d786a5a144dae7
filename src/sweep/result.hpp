// What one run of a sweep comes to.
#pragma once

#include "sweep/design.hpp"

namespace shoal::sweep {

// These are lines of CSV, which is how the files, the journal and the messages of workers all hold them. Each
// line ends with a newline, and starts with the run's number.
struct Result {
    std::string row;     // under header_line()
    std::string series;  // under series_header_line(); empty unless the design keeps a series
};

// The `error` of a run that ran out of memory with no limit given. Where and when it did so hang on the
// machine, and on how the work was shared out, so it has no series, and its row has neither a line nor
// `ticks`.
inline constexpr std::string_view over_memory_share = "the run needed more than its share of memory";

// Makes the run. If the model fails, or its files cannot be loaded, the row says so and nothing is thrown.
Result result_of(const Design& design, std::int64_t run);

}  // namespace shoal::sweep
