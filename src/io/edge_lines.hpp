// One line of an edge list, as the tools for networks write it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shoal::io {

struct EdgeLine {
    std::vector<std::string> cells;
    std::vector<std::pair<std::string, std::string>> attributes;  // from NetworkX's `{'weight': 4}`
};

// The delimiter ' ' stands for any run of spaces and tabs.
EdgeLine split_edge_line(std::string_view line, char delimiter);

// That of a line with no header to go by.
char delimiter_of_edge_line(std::string_view line);

}  // namespace shoal::io
