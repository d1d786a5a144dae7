// The values of fields, from the cells of a table of pets or links.
#pragma once

#include "io/table_rows.hpp"

namespace shoal::io {

// A row for each of `rows`, with the columns that the layout loads. Throws InputError with the row and
// column.
Table read_fields(const TableLayout& layout, TableRows& rows);

}  // namespace shoal::io
