#include "io/list_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace shoal::io {
namespace {

std::string field_of(const Column& column) {
    return column.name.substr(0, column.name.find('.'));
}

Column element_of(const Column& array, std::size_t element, std::size_t rows) {
    const std::size_t row_length = array.shape.back();
    const std::string place = array.shape.size() == 1
                                  ? fmt::format(".{}", element)
                                  : fmt::format(".{}.{}", element / row_length, element % row_length);
    Column column{array.name, array.type, array.choices};
    column.name.insert(field_of(array).size(), place);
    const std::size_t elements = elements_of(array);
    for (std::size_t row = 0; row < rows; ++row)
        column.values.push_back(array.values[row * elements + element]);
    return column;
}

}  // namespace

bool has_lists_or_arrays(const std::vector<Table>& tables) {
    const auto has_items = [](const Column& column) { return column.lengths || !column.shape.empty(); };
    return std::ranges::any_of(
        tables, [&](const Table& table) { return std::ranges::any_of(table.columns, has_items); });
}

Column empty_like(const Column& column) {
    Column empty{.name = column.name, .type = column.type, .choices = column.choices, .shape = column.shape};
    if (column.lengths) empty.lengths.emplace();
    return empty;
}

std::size_t elements_of(const Column& column) {
    return std::reduce(column.shape.begin(), column.shape.end(), std::size_t{1}, std::multiplies());
}

// The axes of one element's vector stay together.
Table with_arrays_spread(Table table) {
    std::vector<Column> columns = std::exchange(table.columns, {});
    for (auto first = columns.begin(); first != columns.end();) {
        if (first->shape.empty()) {
            table.columns.push_back(std::move(*first++));
            continue;
        }
        const auto end = std::find_if(first, columns.end(),
                                      [&](const Column& each) { return field_of(each) != field_of(*first); });
        for (std::size_t element = 0; element < elements_of(*first); ++element) {
            for (auto axis = first; axis != end; ++axis)
                table.columns.push_back(element_of(*axis, element, table.size));
        }
        first = end;
    }
    return table;
}

RowPicker::RowPicker(const Table& table) : table_(table) {
    for (const Column& column : table.columns) {
        std::vector<std::size_t>& starts = starts_.emplace_back(1, 0);
        if (column.lengths)
            std::partial_sum(column.lengths->begin(), column.lengths->end(), std::back_inserter(starts));
    }
}

Table RowPicker::pick(std::span<const std::uint32_t> rows) const {
    Table picked{table_.name, rows.size()};
    for (std::size_t n = 0; n < table_.columns.size(); ++n) {
        const std::span<const double> values = table_.columns[n].values;
        Column& column = picked.columns.emplace_back(empty_like(table_.columns[n]));
        column.values.reserve(rows.size());
        for (const std::uint32_t row : rows) {
            if (!column.lengths) {
                column.values.push_back(values[row]);
                continue;
            }
            const std::size_t length = starts_[n][row + 1] - starts_[n][row];
            std::ranges::copy(values.subspan(starts_[n][row], length), std::back_inserter(column.values));
            column.lengths->push_back(length);
        }
    }
    return picked;
}

}  // namespace shoal::io
