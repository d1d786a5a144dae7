#include "io/field_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/list_columns.hpp"
#include "io/sheet_values.hpp"

namespace shoal::io {
namespace {

class FieldReader {
public:
    FieldReader(const TableLayout& layout, TableRows& rows)
        : layout_(layout), rows_(rows), mark_(layout.delimiter) {}

    Table run() {
        find_decimal_mark();
        Table table{layout_.breed.name};
        for (const auto& [place, field] : layout_.loaded) table.columns.push_back(empty_like(*field));
        rows_.for_each([&](const Cells& cells) {
            for (std::size_t n = 0; n < layout_.loaded.size(); ++n) {
                Column& column = table.columns[n];
                const std::size_t place = layout_.loaded[n].place;
                if (column.lengths) {
                    column.lengths->push_back(add_list(cells[place], column, place));
                } else {
                    column.values.push_back(value_of(cells[place], column, place));
                }
            }
            ++table.size;
        });
        return table;
    }

private:
    using Cells = TableRows::Cells;

    [[noreturn]] void refuse(std::size_t place, const std::string& message) const {
        rows_.refuse(place, message);
    }

    void find_decimal_mark() {
        if (layout_.loaded.empty()) return;
        rows_.for_each([&](const Cells& cells) {
            for (const auto& [place, field] : layout_.loaded) {
                if (field->type == Column::Type::number && !field->lengths) mark_.learn_from(cells[place]);
            }
        });
    }

    [[nodiscard]] double number_in(const std::string& cell, std::size_t place) const {
        if (const std::optional<std::string> doubt = mark_.doubt_about(cell)) refuse(place, *doubt);
        const std::optional<double> number = mark_.number_in(cell);
        return number ? *number : infinite_number_in(cell, place);
    }

    [[nodiscard]] double infinite_number_in(const std::string& cell, std::size_t place) const {
        const std::optional<double> number = sheet_infinity(cell);
        if (!number) refuse(place, fmt::format("`{}` is not a number", cell));
        const std::string& field =
            std::ranges::find(layout_.loaded, place, &TableLayout::Loaded::place)->field->name;
        if (field == "x" || field == "y" || field == "z" || field == "heading")
            refuse(place,
                   fmt::format("`{}` must be finite; if this is a gap in the track, remove its row", field));
        return *number;
    }

    [[nodiscard]] double value_of(const std::string& cell, const Column& column, std::size_t place) const {
        if (trim_cell(cell).empty()) refuse(place, "this cell is empty; fill it in, or remove its row");
        if (column.type == Column::Type::number) return number_in(cell, place);
        if (column.type == Column::Type::boolean) {
            const std::optional<bool> truth = sheet_boolean(cell);
            if (!truth) refuse(place, fmt::format("`{}` is neither true nor false", cell));
            return *truth ? 1 : 0;
        }
        const std::vector<std::size_t> found = matches_of(cell, column.choices);
        if (found.size() != 1) refuse(place, fmt::format("`{}` is not {}", cell, list_of(column.choices)));
        return static_cast<double>(found.front());
    }

    // Elements are parted by commas as Shoal and Python write them, by semicolons where the comma is the
    // decimal mark, or by spaces as NumPy and NetLogo write them.
    [[nodiscard]] Cells elements_in(const std::string& cell, std::size_t place) const {
        const std::string_view text = trim_cell(cell);
        if (text.empty()) refuse(place, "this cell is empty; write an empty list as `[]`");
        if (!text.starts_with('[') || !text.ends_with(']'))
            refuse(place, fmt::format("`{}` is not a list; write one as `[1, 2.5]`, or `[]`", cell));
        const std::string_view inside = trim_cell(text.substr(1, text.size() - 2));
        const char separator = inside.find(';') != std::string::npos   ? ';'
                               : inside.find(',') != std::string::npos ? ','
                                                                       : ' ';

        Cells elements;
        bool has_tight_comma = false;
        bool has_loose_comma = false;
        for (const auto part : std::views::split(inside, separator)) {
            const std::string_view element(part.begin(), part.end());
            if (separator == ',' && !elements.empty())
                (element.starts_with(' ') ? has_loose_comma : has_tight_comma) = true;
            if (separator != ' ' || !trim_cell(element).empty()) elements.emplace_back(trim_cell(element));
        }
        const bool may_be_a_mark = has_loose_comma || mark_.is_comma();
        if (has_tight_comma && may_be_a_mark && inside.find('.') == std::string::npos)
            refuse(
                place,
                fmt::format("a comma in `{}` could be a decimal mark; write `[1.5, 2]` or `[1,5; 2]`", cell));
        return elements;
    }

    // Returns its length.
    std::size_t add_list(const std::string& cell, Column& column, std::size_t place) const {
        const Cells elements = elements_in(cell, place);
        for (std::string element : elements) {
            if (element.empty()) refuse(place, fmt::format("`{}` has an empty element", cell));
            if (column.type != Column::Type::number) {
                if (element.size() > 2 && element.starts_with('\''))
                    element = element.substr(1, element.size() - 2);
                column.values.push_back(value_of(element, column, place));
                continue;
            }
            const bool has_comma = element.find(',') != std::string::npos;
            const std::optional<double> number = sheet_number(element, has_comma ? ',' : '.');
            column.values.push_back(number ? *number : infinite_number_in(element, place));
        }
        return elements.size();
    }

    const TableLayout& layout_;
    TableRows& rows_;
    DecimalMark mark_;
};

}  // namespace

Table read_fields(const TableLayout& layout, TableRows& rows) {
    return FieldReader(layout, rows).run();
}

}  // namespace shoal::io
