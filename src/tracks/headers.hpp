// Finding the header of a table of tracks, among titles, comments and rows of units.
#pragma once

#include "base/source.hpp"
#include "io/column_choices.hpp"
#include "io/table_header.hpp"
#include "shoal/checkpoint.hpp"

namespace shoal::tracks {

// Throws InputError if no row names any of the fields, an axis, or a column that is chosen.
io::TableHeader find_header(const SourceView& file, const Table& fields, const io::ColumnChoices& choices);

// DeepLabCut's, which has a row each for the individuals, the body parts and the coordinates. The columns
// are called `frame`, `id`, `snout_x` and so on; those of a lone body part are plain `x` and `y`.
std::optional<io::TableHeader> find_wide_header(const SourceView& file);

// The first names that have `x` and `y` as words, such as `head_x` and `head_y`.
std::optional<std::array<std::string, 2>> pair_of_axes(const std::vector<std::string>& names);

}  // namespace shoal::tracks
