#include "io/map_formats.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "shoal/error.hpp"

namespace shoal::io {

void check_map_size(const std::string& path, std::uint64_t columns, std::uint64_t rows) {
    if (columns == 0 || rows <= most_map_cells / columns) return;
    throw InputError(
        fmt::format("{} is {} by {}, but a map has at most as many cells as 8192 by 8192; scale it down",
                    path, columns, rows));
}

std::string at_cell(const std::string& path, std::size_t row, std::size_t column,
                    const std::string& message) {
    return fmt::format("{}, row {}, column {}: {}", path, row, column, message);
}

std::string count_of_cells(std::size_t count) {
    return fmt::format("{} cell{}", count, count == 1 ? "" : "s");
}

std::string quoted_cell(std::string_view cell) {
    constexpr std::size_t longest = 40;
    const std::u32string characters = code_points(cell.substr(0, 4 * (longest + 1)));
    return fmt::format("`{}{}`", to_utf8(characters.substr(0, longest)),
                       characters.size() > longest ? "…" : "");
}

}  // namespace shoal::io
