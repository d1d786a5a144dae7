// A design as a CSV file, whichever spreadsheet or library saved it.
#pragma once

#include "sweep/points.hpp"

namespace shoal::sweep {

// Throws InputError, with the row and column.
Points read_points(const std::string& path, const Model& model);

}  // namespace shoal::sweep
