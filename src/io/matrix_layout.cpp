#include "io/matrix_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/csv.hpp"
#include "io/map_formats.hpp"
#include "shoal/error.hpp"

namespace shoal::io {
namespace {

using MatrixRow = std::span<const std::string>;

// Commas come after the others, since they may be decimal marks. NumPy's own default is a space.
char matrix_delimiter(std::string_view text) {
    for (const char delimiter : {';', '|', '\t', ','}) {
        for (std::size_t at = 0; (at = text.find(delimiter, at)) != std::string_view::npos; ++at) {
            // A tab at the edge of a line is only padding.
            const bool is_inside =
                at > 0 && at + 1 < text.size() && text[at - 1] != '\n' && text[at + 1] != '\n';
            if (delimiter != '\t' || is_inside) return delimiter;
        }
    }
    return text.find('\t') != std::string_view::npos ? '\t' : ' ';
}

std::string_view without_empty_cells(std::string_view line) {
    return line.substr(0, line.find_last_not_of(",;|\t ") + 1);
}

// A line with one cell, whose first word is no value.
bool is_matrix_title(std::string_view line) {
    const std::string_view text = trim(without_empty_cells(line));
    if (text.find_first_of(",;|\t") != std::string_view::npos) return false;
    std::string word(text.substr(0, text.find(' ')));
    std::erase(word, '"');
    return !word.empty() && !matrix_value(word, DecimalMark(','));
}

// Whether the cells are `0`, `1`, … or `V1`, `V2`, …, as pandas and R label rows and columns.
bool counts_up(MatrixRow cells, const std::string& prefix, std::size_t first) {
    for (std::size_t n = 0; n < cells.size(); ++n) {
        if (cells[n] != prefix + std::to_string(first + n)) return false;
    }
    return !cells.empty();
}

MatrixRow filled_part(MatrixRow cells) {
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    return cells;
}

}  // namespace

std::optional<double> matrix_value(const std::string& cell, const DecimalMark& mark) {
    if (cell.empty()) return no_data;
    if (const std::optional<double> number = mark.number_in(cell)) return number;
    if (names_no_data(cell)) return no_data;
    // A single letter is more likely a label, or a kind of land, than `y` for yes.
    if (const std::optional<bool> truth = sheet_boolean(cell); truth && cell.size() > 1)
        return *truth ? 1 : 0;
    return sheet_infinity(cell);
}

MatrixLayout::MatrixLayout(const Source& file) : path_(file.name), text_(file.text) {
    skip_preamble();
    delimiter_ = matrix_delimiter(text_);
    // This bounds the memory that measuring takes. It allows for a stray separator beside each cell.
    const auto ends_a_cell = [&](char character) { return character == delimiter_ || character == '\n'; };
    if (std::cmp_greater(std::ranges::count_if(text_, ends_a_cell), 2 * most_map_cells))
        throw InputError(fmt::format("{} has more cells than 8192 by 8192, the limit; scale it down", path_));
    find_labels();
    measure();
    check_map_size(path_, columns_, rows_);
}

// NumPy writes comments above a matrix, some programs write `sep=;` there for Excel, and people write titles.
void MatrixLayout::skip_preamble() {
    std::string_view rest = text_;
    bool has_title = false;
    for (std::size_t row = 1; !rest.empty(); ++row) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        const bool is_gap = has_title ? without_empty_cells(line).empty() : trim(line).empty();
        const bool is_remark = line.starts_with("# ") || line.starts_with("sep=");
        if (!is_gap && !is_remark && !is_matrix_title(line)) {
            text_ = rest;
            rows_before_ = row - 1;
            if (has_title)
                warnings.push_back(
                    fmt::format("{}: the rows above row {} are taken for a title", path_, row));
            return;
        }
        if (!is_gap && !is_remark) has_title = true;
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
}

void MatrixLayout::for_each_row(const OnRow& on_row) const {
    CsvReader reader(text_, delimiter_);
    for (std::vector<std::string> cells; reader.read(cells);) {
        const std::size_t row = rows_before_ + reader.row();
        if (reader.ended_in_quotes())
            throw InputError(at_cell(path_, row, cells.size(), open_quotes_message));
        for (std::string& cell : cells) cell = std::string(trim_cell(cell));
        if (delimiter_ == ' ') std::erase(cells, "");
        const bool is_blank_line = cells.size() <= 1 && filled_part(cells).empty();
        if (!is_blank_line && row != header_row_) on_row(MatrixRow(cells).subspan(label_columns_), row);
    }
}

// Labels that are numbers would otherwise be taken for the top row and the left column.
void MatrixLayout::find_labels() {
    std::vector<std::string> top;
    std::vector<std::string> left;  // below the top
    std::size_t top_row = 0;
    bool is_top_repeated = false;
    for_each_row([&](MatrixRow cells, std::size_t row) {
        if (top_row == 0) {
            top.assign(cells.begin(), cells.end());
            top_row = row;
            return;
        }
        if (!filled_part(cells).empty()) left.push_back(cells.front());
        is_top_repeated = is_top_repeated || std::ranges::equal(cells, top);
    });
    if (left.empty()) return;

    const bool has_row_labels = top.front().empty() && (counts_up(left, "", 0) || counts_up(left, "", 1));
    const MatrixRow names = filled_part(MatrixRow(top).subspan(has_row_labels ? 1 : 0));
    const bool are_names = counts_up(names, "V", 1) || counts_up(names, "X", 1);
    const bool are_numbers = counts_up(names, "", 0) || counts_up(names, "", 1);
    if (are_names || (has_row_labels && are_numbers)) {
        header_row_ = top_row;
        label_columns_ = has_row_labels ? 1 : 0;
        return;
    }
    // With no row labels beside them, these may as well be a slope.
    constexpr std::size_t fewest_to_judge = 4;
    if (counts_up(names, "", 0) && names.size() >= fewest_to_judge && !is_top_repeated) {
        warnings.push_back(fmt::format(
            "{}, row {}: this is read as the top of the map, but looks like a header; if it is, remove it",
            path_, top_row));
    }
}

void MatrixLayout::measure() {
    struct Width {
        std::size_t cells;
        std::size_t row;
    };
    Width shortest{SIZE_MAX, 0};
    Width fullest{0, 0};  // up to its last value
    std::size_t rows = 0;
    std::size_t filled_rows = 0;  // up to the last that has a value
    std::size_t values = 0;
    for_each_row([&](MatrixRow cells, std::size_t row) {
        const std::size_t filled = filled_part(cells).size();
        if (cells.size() < shortest.cells) shortest = {cells.size(), row};
        if (filled > fullest.cells) fullest = {filled, row};
        if (shortest.cells < fullest.cells) {
            const Width& other = shortest.row == row ? fullest : shortest;
            const Width& own = shortest.row == row ? shortest : fullest;
            throw InputError(at_cell(path_, row, label_columns_ + shortest.cells + 1,
                                     fmt::format("this row has {}, but row {} has {}",
                                                 count_of_cells(own.cells), other.row, other.cells)));
        }
        values += cells.size() - std::ranges::count(cells, "");
        ++rows;
        if (filled > 0) filled_rows = rows;
    });
    // Empty cells to the right and below are stray separators, unless empty cells mean no data elsewhere.
    const bool has_strays = values == fullest.cells * filled_rows && header_row_ == 0;
    columns_ = has_strays || rows == 0 ? fullest.cells : shortest.cells;
    rows_ = has_strays ? filled_rows : rows;
}

void MatrixLayout::for_each_cell(const OnCell& on_cell) const {
    std::size_t rows = 0;
    for_each_row([&](MatrixRow cells, std::size_t row) {
        if (++rows > rows_) return;
        for (std::size_t n = 0; n < columns_; ++n) on_cell(cells[n], row, label_columns_ + n + 1);
    });
}

}  // namespace shoal::io
