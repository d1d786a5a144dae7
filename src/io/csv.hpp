// The cells of a CSV file, and numbers as spreadsheets write them.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::io {

class CsvReader {
public:
    // The text is UTF-8, with lines that end in LF or CRLF. The delimiter ' ' stands for any run of spaces
    // and tabs.
    CsvReader(std::string_view text, char delimiter, std::size_t rows_above = 0)
        : rest_(text), delimiter_(delimiter), row_(rows_above) {}

    // These say whether there was another row. Views last until the next is read.
    bool read(std::vector<std::string_view>& cells);
    bool read(std::vector<std::string>& cells);

    // For a comment, in which a quote means nothing.
    void skip_line();

    // The text that has not been read.
    [[nodiscard]] std::string_view rest() const { return rest_; }

    // Of the row last read, from 1, as a spreadsheet numbers it.
    [[nodiscard]] std::size_t row() const { return row_; }
    [[nodiscard]] bool ended_in_quotes() const { return ended_in_quotes_; }

private:
    std::string_view read_cell();
    std::string_view read_to_delimiter();
    std::string_view read_from_quote();
    void read_quoted(std::string& cell);
    bool pass_delimiter();
    void pass_blanks();

    std::string_view rest_;
    char delimiter_;
    std::size_t row_;
    bool ended_in_quotes_ = false;
    std::deque<std::string> unquoted_;  // the row's cells that are not in the text as they stand
};

// Faults that any kind of table may have, to follow its row and column.
inline constexpr const char* empty_cell_message = "this cell is empty; fill it in, or remove its row";
inline constexpr const char* open_quotes_message = "this cell's quotes are never closed";
inline constexpr const char* extra_cells_message =
    "this row has more cells than the header; a decimal comma needs quotes, or semicolons between cells";

// As one cell of a row with commas.
std::string csv_cell(const std::string& text);

// Without the spaces around it, no-break ones too.
std::string_view trim_cell(std::string_view cell);

// The number, if `mark` is the decimal mark. The other of `.` and `,`, a space or `'` may part thousands.
std::optional<double> sheet_number(std::string_view cell, char mark);

}  // namespace shoal::io
