// Reading a map from a file, whose extension says what it is. docs/files.md describes the formats.
#pragma once

#include <string_view>

#include "shoal/map.hpp"

namespace shoal::io {

struct MapFile {
    Map map;
    std::vector<std::string> warnings;  // of what may not have been read as it was meant
};

// Both throw InputError.
MapFile read_map(const std::string& path);
MapFile parse_map(std::string_view bytes, const std::string& path);

}  // namespace shoal::io
