// Columns of lists and of arrays, for the files that hold them.
#pragma once

#include <span>

#include "shoal/checkpoint.hpp"

namespace shoal::io {

bool has_lists_or_arrays(const std::vector<Table>& tables);

// The same kind of column, without rows.
Column empty_like(const Column& column);

// Of each row, unless it is a column of lists.
std::size_t elements_of(const Column& column);

// With a column for each element in place of each array, such as "ways.0" and "pull.1.2.x".
Table with_arrays_spread(Table table);

// Gives the values of one row after another.
class RowReader {
public:
    explicit RowReader(const Column& column)
        : column_(&column), rest_(column.values), elements_(elements_of(column)) {}

    std::span<const double> next() {
        const std::span values = rest_.first(column_->lengths ? (*column_->lengths)[row_++] : elements_);
        rest_ = rest_.subspan(values.size());
        return values;
    }

private:
    const Column* column_;
    std::span<const double> rest_;
    std::size_t elements_;
    std::size_t row_ = 0;
};

// Makes tables of some of a table's rows. That table, whose arrays are spread, must outlive it.
class RowPicker {
public:
    explicit RowPicker(const Table& table);

    [[nodiscard]] Table pick(std::span<const std::uint32_t> rows) const;

private:
    const Table& table_;
    std::vector<std::vector<std::size_t>> starts_;  // for each column of lists: where each row's values start
};

}  // namespace shoal::io
