// Rows as lines of CSV, which is how the results and the journal hold them. Each ends with a newline.
#pragma once

#include "sweep/row.hpp"

namespace shoal::sweep {

std::string header_line(const Design& design);
std::string line_of(const Row& row);

// The number that a line starts with.
std::int64_t run_in(const std::string& line);

// Empty unless the run failed.
std::string error_in(const std::string& line, const Design& design);

}  // namespace shoal::sweep
