// An ESRI ASCII grid: a header of names and values, and then the cells, on lines of any length.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "io/map_formats.hpp"
#include "io/sheet_values.hpp"
#include "shoal/error.hpp"

namespace shoal::io {
namespace {

// The words of a text, one at a time.
class GridWords {
public:
    explicit GridWords(std::string_view text) : rest_(text) { advance(); }

    // It is empty at the end.
    [[nodiscard]] std::string_view word() const { return word_; }
    [[nodiscard]] std::size_t line() const { return line_; }

    void advance() {
        constexpr std::string_view blanks = " \t\n";
        const std::string_view gap = rest_.substr(0, rest_.find_first_not_of(blanks));
        line_ += std::ranges::count(gap, '\n');
        rest_.remove_prefix(gap.size());
        word_ = rest_.substr(0, rest_.find_first_of(blanks));
        rest_.remove_prefix(word_.size());
    }

private:
    std::string_view rest_;
    std::string_view word_;
    std::size_t line_ = 1;
};

// Only the size and the no-data value matter, since a map always covers the whole world.
const std::vector<std::string>& grid_header_names() {
    static const std::vector<std::string> names = {"ncols",     "nrows",     "xllcorner", "yllcorner",
                                                   "xllcenter", "yllcenter", "xllcentre", "yllcentre",
                                                   "cellsize",  "dx",        "dy",        "nodata_value"};
    return names;
}

bool is_grid_header_name(std::string_view word) {
    return std::ranges::count(grid_header_names(), lowercase(word)) > 0;
}

// ArcGIS writes decimal commas where Windows uses them, and never parts thousands.
std::optional<double> grid_number(std::string_view word) {
    std::string text(word);
    std::ranges::replace(text, ',', '.');
    if (const std::optional<double> number = parse_number(text)) return number;
    return names_no_data(word) ? std::optional(no_data) : std::nullopt;
}

class EsriReader {
public:
    explicit EsriReader(const Source& file) : path_(file.name), words_(file.text) {}

    Raster read() {
        read_header();
        const std::uint64_t columns = count_called("ncols");
        const std::uint64_t rows = count_called("nrows");
        check_map_size(path_, columns, rows);
        columns_ = columns;
        rows_ = rows;
        if (header_.contains("nodata_value")) no_data_value_ = header_.at("nodata_value");

        for (; !words_.word().empty(); words_.advance()) read_cell();
        check_lines();
        check_count();
        return {columns_, std::move(cells_)};
    }

private:
    struct Line {
        std::size_t number;
        std::size_t cells;
    };

    [[noreturn]] void refuse_line(std::size_t line, const std::string& message) const {
        throw InputError(fmt::format("{}, line {}: {}", path_, line, message));
    }

    [[noreturn]] void refuse_cell(std::size_t place, std::size_t line, const std::string& message) const {
        throw InputError(at_cell(path_, place / columns_ + 1, place % columns_ + 1,
                                 fmt::format("{} (line {})", message, line)));
    }

    void read_header() {
        while (is_grid_header_name(words_.word())) {
            const std::string name = lowercase(words_.word());
            const std::size_t line = words_.line();
            words_.advance();
            if (words_.word().empty() || words_.line() != line)
                refuse_line(line, fmt::format("`{}` has no value", name));
            const std::optional<double> value = grid_number(words_.word());
            if (!value)
                refuse_line(line,
                            fmt::format("`{}` needs a number, not {}", name, quoted_cell(words_.word())));
            if (!header_.emplace(name, *value).second)
                refuse_line(line, fmt::format("`{}` is given twice", name));
            words_.advance();
            if (!words_.word().empty() && words_.line() == line && !is_grid_header_name(words_.word()))
                refuse_line(line, fmt::format("`{}` has more than one value", name));
        }
        check_end_of_header();
    }

    // Any other word is taken for the first cell, unless it looks like a slip or comes too soon.
    void check_end_of_header() const {
        const std::string_view word = words_.word();
        if (word.empty() || grid_number(word)) return;
        const std::string guess = did_you_mean(word, grid_header_names());
        if (guess.empty() && header_.contains("ncols") && header_.contains("nrows")) return;
        refuse_line(words_.line(),
                    fmt::format("{} is no part of an ESRI grid's header; {}", quoted_cell(word),
                                guess.empty() ? "that starts with `ncols` and `nrows`" : guess));
    }

    [[nodiscard]] std::uint64_t count_called(const std::string& name) const {
        const auto entry = header_.find(name);
        if (entry == header_.end()) {
            throw InputError(fmt::format("{} has no `{}` in its header{}", path_, name,
                                         header_.empty() ? "; if it is a plain matrix, name it .csv" : ""));
        }
        const double count = entry->second;
        if (count >= 1 && count <= 0x1p53 && count == std::floor(count))
            return static_cast<std::uint64_t>(count);
        throw InputError(fmt::format("{}: `{}` must be a whole number from 1 to {}, not {}", path_, name,
                                     most_map_cells, number_text(count)));
    }

    [[nodiscard]] bool is_no_data(double number) const {
        // The least float is a usual choice, and the header may give it with more digits than the cells do.
        constexpr double near_least_float = -3.4e38;
        return number == no_data_value_ || std::max(number, no_data_value_) <= near_least_float;
    }

    void read_cell() {
        const std::optional<double> number = grid_number(words_.word());
        if (!number)
            refuse_cell(cells_.size(), words_.line(),
                        fmt::format("{} is not a number", quoted_cell(words_.word())));
        if (lines_.empty() || lines_.back().number != words_.line()) lines_.push_back({words_.line(), 0});
        ++lines_.back().cells;
        if (cells_.size() < columns_ * rows_) cells_.push_back(is_no_data(*number) ? no_data : *number);
        ++count_;
    }

    // Where rows are not wrapped, the line that has lost or gained a cell can be named.
    void check_lines() const {
        const auto is_row = [&](const Line& line) { return line.cells == columns_; };
        const auto odd = std::ranges::find_if_not(lines_, is_row);
        if (odd == lines_.end()) return;
        const bool is_wrapped = count_ == columns_ * rows_ && std::ranges::none_of(lines_, is_row);
        if (lines_.size() != rows_ || is_wrapped) return;
        throw InputError(at_cell(path_, odd - lines_.begin() + 1, std::min(odd->cells, columns_) + 1,
                                 fmt::format("this row has {}, but `ncols` is {} (line {})",
                                             count_of_cells(odd->cells), columns_, odd->number)));
    }

    void check_count() const {
        if (count_ == columns_ * rows_) return;
        const std::string message = fmt::format("the file has {}, but `ncols` {} and `nrows` {} make {}",
                                                count_of_cells(count_), columns_, rows_, columns_ * rows_);
        throw InputError(at_cell(path_, cells_.size() / columns_ + 1, cells_.size() % columns_ + 1, message));
    }

    const std::string& path_;
    GridWords words_;
    std::map<std::string, double> header_;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    double no_data_value_ = -9999;  // the format's own default

    std::vector<double> cells_;
    std::size_t count_ = 0;  // with any beyond the last row
    std::vector<Line> lines_;
};

}  // namespace

bool has_esri_header(std::string_view text) {
    return is_grid_header_name(GridWords(text).word());
}

Raster read_esri_map(const Source& file) {
    return EsriReader(file).read();
}

}  // namespace shoal::io
