// The columns of a sweep's tables, and the reading of them from its lines of CSV.
#pragma once

#include "sweep/design.hpp"

namespace shoal::sweep {

// These end with a newline.
std::string header_line(const Design& design);
std::string series_header_line(const Design& design);

// The number that a line starts with.
std::int64_t run_in(const std::string& line);

// Empty unless the run failed.
std::string error_in(const std::string& row, const Design& design);

}  // namespace shoal::sweep
