// Which columns of a table say when each row was recorded, and of whom.
#pragma once

#include "io/table_layout.hpp"

namespace shoal::io {

// Whether --agents or --links wrote it. Its first columns are then its own, whatever the fields are called.
bool is_trajectory(const TableHeader& header);

// Each is nothing if there is no such column, and throws InputError if two are as likely.
std::optional<std::size_t> frame_place(const TableLayout& layout);
std::optional<std::size_t> id_place(const TableLayout& layout);

}  // namespace shoal::io
