// The values of fields, from the cells of a table of pets or links.
#pragma once

#include "io/sheet_values.hpp"
#include "io/table_rows.hpp"

namespace shoal::io {

// From the numbers that the layout loads, and those at the places `also`.
DecimalMark find_decimal_mark(const TableLayout& layout, TableRows& rows,
                              const std::vector<std::size_t>& also = {});

// Which numbers a row may lack. One that it does lack is read as NaN.
enum class Lacking : std::uint8_t { none, motion, any };

// It throws InputError with the row and column.
class FieldReader {
public:
    using Cells = TableRows::Cells;

    // The first two must outlive this.
    FieldReader(const TableLayout& layout, TableRows& rows, DecimalMark mark, Lacking lacking);

    // Adds the row that is being visited. If it may lack its position, and does, it adds nothing and says so.
    bool add_row(const Cells& cells);

    // The frame or the time of that row, which it may not lack.
    [[nodiscard]] double frame_at(const Cells& cells, std::size_t place) const;

    // With the columns that the layout loads.
    Table take() { return std::move(table_); }

private:
    struct Reading {
        std::size_t place;
        std::size_t column;
        bool may_lack;
        bool must_be_finite;
    };

    [[nodiscard]] std::optional<double> finite_number(std::string_view cell, std::size_t place) const;
    [[nodiscard]] double other_number(std::string_view cell, const Reading& reading) const;
    [[nodiscard]] double value_of(std::string_view cell, const Reading& reading) const;
    [[nodiscard]] std::vector<std::string_view> elements_in(std::string_view cell, std::size_t place) const;
    void add_list(std::string_view cell, const Reading& reading);

    const TableLayout& layout_;
    TableRows& rows_;
    DecimalMark mark_;
    std::vector<Reading> position_;
    std::vector<Reading> others_;
    Table table_;
};

// A row for each of `rows`, which may lack nothing.
Table read_fields(const TableLayout& layout, TableRows& rows);

}  // namespace shoal::io
