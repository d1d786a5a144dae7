// An edge list of any usual form as a plain table: with a header, one delimiter, and no comments.
#pragma once

#include <array>

#include "base/source.hpp"
#include "io/table_header.hpp"

namespace shoal::io {

struct EdgeTable {
    Source file;         // its rows keep their numbers
    TableHeader header;  // in row 0 if the file has none
    std::array<std::size_t, 2> end_places{0, 1};
};

// A line that starts with `# ` is a comment. Without a header, so is any that starts with one of
// `comment_marks`. Throws InputError.
EdgeTable edge_table(const Source& file, std::string_view comment_marks);

}  // namespace shoal::io
