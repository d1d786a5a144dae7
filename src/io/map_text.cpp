// A map that is drawn in text, with a character for each cell.
#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/map_formats.hpp"

namespace shoal::io {
namespace {

// Accents and the like join the character before them.
std::u32string cells_of_line(std::string_view line) {
    std::u32string cells = code_points(line);
    std::erase_if(cells, [](char32_t character) {
        return character > 0x7F && utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)) == 0;
    });
    return cells;
}

// Without the empty lines at the end.
std::vector<std::u32string> drawn_rows(const Source& file) {
    std::string_view text = file.text;
    text = text.substr(0, text.find_last_not_of('\n') + 1);
    check_map_size(file.name, 1, std::ranges::count(text, '\n') + 1);

    std::vector<std::u32string> rows;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        rows.push_back(cells_of_line(text.substr(start, end - start)));
        start = end + 1;
    }
    return rows;
}

// If so, the spaces at the ends of its lines, and the blank lines around it, are no part of the drawing.
bool has_dots_for_floor(const std::vector<std::u32string>& rows) {
    const auto has_dot = [](const std::u32string& row) { return row.find(U'.') != std::u32string::npos; };
    const auto has_inner_space = [](const std::u32string& row) {
        return row.find(U' ') < row.find_last_not_of(U" \t") + 1;
    };
    return std::ranges::any_of(rows, has_dot) && std::ranges::none_of(rows, has_inner_space);
}

// Spaces at the ends of lines are cells only if they square the drawing off. Otherwise they are strays.
void trim_drawing(std::vector<std::u32string>& rows, bool is_dotted) {
    const auto has_first_length = [&](const std::u32string& row) {
        return row.size() == rows.front().size();
    };
    if (!is_dotted && std::ranges::all_of(rows, has_first_length)) return;
    for (std::u32string& row : rows) row.resize(row.find_last_not_of(U" \t") + 1);
    while (rows.size() > 1 && rows.back().empty()) rows.pop_back();
    if (is_dotted) rows.erase(rows.begin(), std::ranges::find_if_not(rows, &std::u32string::empty));
}

// A short row is no surprise where the floor is spaces, since editors trim those.
std::vector<std::string> doubts_about(const Source& file, const std::vector<std::u32string>& rows,
                                      std::size_t columns, bool is_dotted) {
    std::vector<std::string> doubts;
    if (file.text.find('#') == std::string::npos) {
        doubts.push_back(fmt::format(
            "{} has no `#`, so every cell is 0; if it is a matrix of numbers, name it .csv", file.name));
        return doubts;
    }
    for (std::size_t row = 0; row < rows.size() && doubts.empty(); ++row) {
        const std::size_t size = rows[row].size();
        if (const std::size_t tab = rows[row].find(U'\t'); tab != std::u32string::npos) {
            doubts.push_back(
                at_cell(file.name, row + 1, tab + 1, "a tab is one cell, however wide it looks"));
        } else if (is_dotted && size < columns) {
            const std::string message = fmt::format(
                "this row has {} and the longest has {}, so the rest are 0", count_of_cells(size), columns);
            doubts.push_back(at_cell(file.name, row + 1, size + 1, message));
        }
    }
    return doubts;
}

}  // namespace

Raster read_text_map(const Source& file) {
    std::vector<std::u32string> rows = drawn_rows(file);
    const bool is_dotted = has_dots_for_floor(rows);
    trim_drawing(rows, is_dotted);
    const std::size_t columns = std::ranges::max(rows, {}, &std::u32string::size).size();
    check_map_size(file.name, columns, rows.size());

    Raster raster{columns, std::vector<double>(columns * rows.size()),
                  doubts_about(file, rows, columns, is_dotted)};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column)
            raster.cells[row * columns + column] = rows[row][column] == U'#' ? 1 : 0;
    }
    return raster;
}

}  // namespace shoal::io
