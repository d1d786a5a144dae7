// The cells of a CSV file, and numbers as spreadsheets write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::io {

class CsvReader {
public:
    // The text has been through decode_text().
    CsvReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

    // Says whether there was another row.
    bool read(std::vector<std::string>& cells);

    // Of the row last read, from 1, as a spreadsheet numbers it.
    [[nodiscard]] std::size_t row() const { return row_; }
    [[nodiscard]] bool ended_in_quotes() const { return ended_in_quotes_; }

private:
    void read_quoted(std::string& cell);

    std::string_view rest_;
    char delimiter_;
    std::size_t row_ = 0;
    bool ended_in_quotes_ = false;
};

// As one cell of a row with commas.
std::string csv_cell(const std::string& text);

// Without the spaces around it, no-break ones too.
std::string_view trim_cell(std::string_view cell);

// The number, if `mark` is the decimal mark. The other of `.` and `,`, a space or `'` may part thousands.
std::optional<double> sheet_number(std::string_view cell, char mark);

}  // namespace shoal::io
