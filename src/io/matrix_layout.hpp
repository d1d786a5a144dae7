// Which cells of a CSV file are those of its matrix.
#pragma once

#include <functional>
#include <span>

#include "base/source.hpp"
#include "io/sheet_values.hpp"

namespace shoal::io {

// Of a trimmed cell. It is NaN for no data, and nothing for any other text.
std::optional<double> matrix_value(const std::string& cell, const DecimalMark& mark);

class MatrixLayout {
public:
    // The file must outlive the layout. Throws InputError if its rows are ragged.
    explicit MatrixLayout(const Source& file);

    [[nodiscard]] char delimiter() const { return delimiter_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t rows() const { return rows_; }

    // Gives each cell, trimmed, with its row and column as a spreadsheet numbers them.
    using OnCell = std::function<void(const std::string& cell, std::size_t row, std::size_t column)>;
    void for_each_cell(const OnCell& on_cell) const;

    std::vector<std::string> warnings;

private:
    using OnRow = std::function<void(std::span<const std::string> cells, std::size_t row)>;

    void skip_preamble();
    void find_labels();
    void measure();
    void for_each_row(const OnRow& on_row) const;

    const std::string& path_;
    std::string_view text_;
    std::size_t rows_before_ = 0;  // the file's, before `text_`
    char delimiter_ = ',';
    std::size_t header_row_ = 0;     // 0 if there is none
    std::size_t label_columns_ = 0;  // 1 if each row starts with its number
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
};

}  // namespace shoal::io
