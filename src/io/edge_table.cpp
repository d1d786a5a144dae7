#include "io/edge_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/edge_lines.hpp"

namespace shoal::io {
namespace {

std::vector<std::string_view> edge_list_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

void add_edge_row(std::string& text, const std::vector<std::string>& cells, char delimiter) {
    for (const std::string& cell : cells) {
        if (&cell != &cells.front()) text += delimiter;
        const bool needs_only_quotes = cell.find(delimiter) != std::string::npos && csv_cell(cell) == cell;
        text += needs_only_quotes ? '"' + cell + '"' : csv_cell(cell);
    }
}

// As `#N/A,4` and `#DIV/0!;4` do, which are rows that must be refused, and no comments.
bool starts_with_sheet_error(std::string_view line) {
    const std::size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?", 1);
    return end > 2 && end < line.size() && end == line.find_first_of(",;\t");
}

class EdgeTableMaker {
public:
    EdgeTableMaker(const Source& file, std::string_view comment_marks)
        : file_(file),
          lines_(edge_list_lines(file.text)),
          comment_marks_(comment_marks),
          table_{{file.name}} {}

    EdgeTable run() {
        if (!find_header()) make_header();
        const bool must_split = delimiter_ == ' ' || table_.header.row == 0;
        table_.header.delimiter = delimiter_ == ' ' ? '\t' : delimiter_;
        for (std::size_t n = 0; n < lines_.size(); ++n) {
            const bool is_header = n + 1 == table_.header.row;
            if (must_split && n >= table_.header.row && holds_cells(n)) {
                add_edge_row(table_.file.text, cells_in_line(n), table_.header.delimiter);
            } else if (!must_split && (is_header || (n >= table_.header.row && holds_cells(n)))) {
                table_.file.text += lines_[n];
            }
            table_.file.text += '\n';
        }
        return std::move(table_);
    }

private:
    [[nodiscard]] bool holds_cells(std::size_t n) const {
        const std::string_view line = trim(lines_[n]);
        if (line.empty() || line.starts_with("# ") || line == "#") return false;
        const bool is_marked = comment_marks_.find(line.front()) != std::string_view::npos;
        return table_.header.row > 0 || !is_marked || starts_with_sheet_error(line);
    }

    // The number of lines if there is none.
    [[nodiscard]] std::size_t next_with_cells(std::size_t n) const {
        while (n < lines_.size() && !holds_cells(n)) ++n;
        return n;
    }

    [[nodiscard]] std::vector<std::string> names_in_line(std::size_t n, char delimiter) const {
        std::string_view line = lines_[n];
        if (delimiter == ' ') {
            line.remove_prefix(std::min(line.find_first_not_of("#% "), line.size()));
            return split_edge_line(line, ' ').cells;
        }
        // A name in quotes may go on over several lines.
        std::vector<std::string> names;
        CsvReader(std::string_view(file_.text).substr(line.data() - file_.text.data()), delimiter)
            .read(names);
        return names;
    }

    // A remark such as "links from mothers to pups" has the words of a header too.
    [[nodiscard]] bool is_remark(std::size_t n, char delimiter, std::size_t width,
                                 std::array<std::size_t, 2> ends) const {
        if (delimiter != ' ' && holds_cells(n)) return false;
        if (delimiter == ' ' && ends[0] + 1 != ends[1] && ends[1] + 1 != ends[0]) return true;
        const std::size_t next = next_with_cells(n + 1);
        return !holds_cells(n) && next < lines_.size() &&
               split_edge_line(lines_[next], delimiter).cells.size() != width;
    }

    bool find_header() {
        constexpr std::size_t most_title_rows = 100;
        for (std::size_t n = 0; n < std::min(lines_.size(), most_title_rows); ++n) {
            for (const char delimiter : {';', '\t', ',', '|', ' '}) {
                std::vector<std::string> names = names_in_line(n, delimiter);
                const auto ends = places_of_ends(names);
                if (!ends || is_remark(n, delimiter, names.size(), *ends)) continue;
                delimiter_ = delimiter;
                table_.header = {.row = n + 1, .names = std::move(names)};
                table_.end_places = *ends;
                return true;
            }
        }
        return false;
    }

    // The ends come first. Up to two more columns are usual, for a weight and a time.
    void make_header() {
        constexpr std::size_t most_unnamed = 4;
        const std::size_t first = next_with_cells(0);
        if (first == lines_.size())
            throw InputError(fmt::format("{} has no links, and no header such as `end1,end2`", file_.name));
        delimiter_ = delimiter_of_edge_line(lines_[first]);
        const std::vector<std::string> cells = split_edge_line(lines_[first], delimiter_).cells;
        unnamed_ = cells.size();
        while (unnamed_ > 2 && trim_cell(cells[unnamed_ - 1]).empty()) --unnamed_;
        if (unnamed_ < 2 || unnamed_ > most_unnamed) {
            throw InputError(fmt::format(
                "{}, row {}: this is neither the two ends of a link, nor a header that names "
                "`end1` and `end2`, or `source` and `target`; an edge list has a row for each link",
                file_.name, first + 1));
        }
        table_.header.names = {"end1", "end2"};
        for (std::size_t place = 2; place < unnamed_; ++place)
            table_.header.names.push_back(fmt::format("column {}", place + 1));
        for (std::size_t n = first; n < lines_.size(); n = next_with_cells(n + 1)) {
            if (lines_[n].find('{') != std::string_view::npos) name_attributes(n);
        }
    }

    void name_attributes(std::size_t n) {
        constexpr std::size_t most_columns = 1000;
        std::vector<std::string>& names = table_.header.names;
        for (const auto& [name, value] : split_edge_line(lines_[n], delimiter_).attributes) {
            if (attribute_places_.try_emplace(name, names.size()).second) names.push_back(name);
        }
        if (names.size() > most_columns)
            throw InputError(fmt::format("{}, row {}: the links have over {} kinds of attribute", file_.name,
                                         n + 1, most_columns));
    }

    [[nodiscard]] std::vector<std::string> cells_in_line(std::size_t n) const {
        EdgeLine line = split_edge_line(lines_[n], delimiter_);
        if (table_.header.row > 0) return std::move(line.cells);
        const auto is_empty = [](const std::string& cell) { return trim_cell(cell).empty(); };
        while (line.cells.size() > unnamed_ && is_empty(line.cells.back())) line.cells.pop_back();
        if (line.cells.size() != unnamed_ && !std::ranges::all_of(line.cells, is_empty)) {
            throw InputError(fmt::format(
                "{}, row {}, column {}: this row ends at column {}, but the first at {}; with no header that "
                "names `end1` and `end2`, each row is one link, and starts with its ends",
                file_.name, n + 1, std::min(line.cells.size(), unnamed_) + 1, line.cells.size(), unnamed_));
        }
        line.cells.resize(table_.header.names.size());
        for (auto& [name, value] : line.attributes) line.cells[attribute_places_.at(name)] = std::move(value);
        return std::move(line.cells);
    }

    const Source& file_;
    std::vector<std::string_view> lines_;
    std::string_view comment_marks_;
    EdgeTable table_;
    char delimiter_ = ',';     // of the file; ' ' is any run of spaces and tabs
    std::size_t unnamed_ = 0;  // the cells in each row of a file with no header
    std::map<std::string, std::size_t> attribute_places_;
};

}  // namespace

EdgeTable edge_table(const Source& file, std::string_view comment_marks) {
    return EdgeTableMaker(file, comment_marks).run();
}

}  // namespace shoal::io
