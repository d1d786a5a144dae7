// The reader of each format of map, and what they share. All throw InputError.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace shoal::io {

inline constexpr double no_data = std::numeric_limits<double>::quiet_NaN();

// Half a gigabyte of cells.
inline constexpr std::size_t most_map_cells = std::size_t{8192} * 8192;

struct Raster {
    std::size_t columns = 0;
    std::vector<double> cells;  // row by row from the top
    std::vector<std::string> warnings;
};

Raster read_png_map(std::string_view bytes, const std::string& path);
Raster read_esri_map(const Source& file);
Raster read_csv_map(const Source& file);
Raster read_text_map(const Source& file);

// Whether the text starts as an ESRI grid does.
bool has_esri_header(std::string_view text);

// Call it before making room for the cells.
void check_map_size(const std::string& path, std::uint64_t columns, std::uint64_t rows);

// Rows and columns count from 1.
std::string at_cell(const std::string& path, std::size_t row, std::size_t column, const std::string& message);

// Such as "1 cell" or "2 cells".
std::string count_of_cells(std::size_t count);

// In backticks, and cut short if it is long.
std::string quoted_cell(std::string_view cell);

}  // namespace shoal::io
