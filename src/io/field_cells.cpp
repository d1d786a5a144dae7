#include "io/field_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/list_columns.hpp"

namespace shoal::io {

DecimalMark find_decimal_mark(const TableLayout& layout, TableRows& rows,
                              const std::vector<std::size_t>& also) {
    std::vector<std::size_t> places;
    for (const auto& [place, field] : layout.loaded) {
        if (field->type == Column::Type::number && !field->lengths) places.push_back(place);
    }
    places.insert(places.end(), also.begin(), also.end());

    // Where no number can have the other mark, a large file need not be read twice.
    const char delimiter = layout.header.delimiter;
    DecimalMark mark(delimiter);
    const bool may_have_commas = rows.text().find(delimiter == ',' ? '"' : ',') != std::string_view::npos;
    const bool may_have_points = mark.is_comma() && rows.text().find('.') != std::string_view::npos;
    if (places.empty() || !(may_have_commas || may_have_points)) return mark;
    rows.any_of([&](const TableRows::Cells& cells) {
        for (const std::size_t place : places) mark.learn_from(cells[place]);
        return mark.is_settled();
    });
    return mark;
}

FieldReader::FieldReader(const TableLayout& layout, TableRows& rows, DecimalMark mark, Lacking lacking)
    : layout_(layout), rows_(rows), mark_(mark), table_{layout.breed.name} {
    for (const auto& [place, field] : layout.loaded) {
        const bool is_number = field->type == Column::Type::number && !field->lengths;
        const bool is_position = field->name == "x" || field->name == "y" || field->name == "z";
        const bool must_be_finite = is_position || field->name == "heading";
        const bool is_motion = must_be_finite || field->name.starts_with("velocity.");
        const bool may_lack =
            is_number && (lacking == Lacking::any || (lacking == Lacking::motion && is_motion));
        (is_position && may_lack ? position_ : others_)
            .push_back({place, table_.columns.size(), may_lack, must_be_finite});
        table_.columns.push_back(empty_like(*field));
    }
}

bool FieldReader::add_row(const Cells& cells) {
    Vec position{};
    for (std::size_t n = 0; n < position_.size(); ++n)
        position[n] = value_of(cells[position_[n].place], position_[n]);
    if (std::ranges::any_of(position, [](double part) { return std::isnan(part); })) return false;

    for (std::size_t n = 0; n < position_.size(); ++n)
        table_.columns[position_[n].column].values.push_back(position[n]);
    for (const Reading& reading : others_) {
        Column& column = table_.columns[reading.column];
        if (column.lengths) {
            add_list(cells[reading.place], reading);
        } else {
            column.values.push_back(value_of(cells[reading.place], reading));
        }
    }
    ++table_.size;
    return true;
}

double FieldReader::frame_at(const Cells& cells, std::size_t place) const {
    if (const double frame = mark_.bare_number_in(cells[place]); frame > 0) return frame;
    if (const std::optional<double> frame = finite_number(cells[place], place))
        return *frame + 0.0;  // -0 is 0
    const std::string_view cell = trim_cell(cells[place]);
    if (cell.empty()) rows_.refuse(place, empty_cell_message);
    rows_.refuse(place,
                 fmt::format("`{:.80}` is not a number, as a frame or a time must be; if another column "
                             "has those, choose it with {}",
                             cell, layout_.choices.spelt({{"frame", "NAME"}})));
}

std::optional<double> FieldReader::finite_number(std::string_view cell, std::size_t place) const {
    if (cell.empty()) return std::nullopt;
    if (const std::optional<std::string> doubt = mark_.doubt_about(cell)) rows_.refuse(place, *doubt);
    return mark_.number_in(cell);
}

// Of a cell that holds no finite number.
double FieldReader::other_number(std::string_view cell, const Reading& reading) const {
    if (reading.may_lack && is_gap(cell))
        return reading.must_be_finite ? NAN : sheet_infinity(cell).value_or(NAN);
    if (trim_cell(cell).empty()) rows_.refuse(reading.place, empty_cell_message);
    const std::optional<double> number = sheet_infinity(cell);
    if (!number) rows_.refuse(reading.place, fmt::format("`{}` is not a number", cell));
    if (reading.must_be_finite)
        rows_.refuse(reading.place, fmt::format("`{}` must be finite", table_.columns[reading.column].name));
    return *number;
}

double FieldReader::value_of(std::string_view cell, const Reading& reading) const {
    const Column& column = table_.columns[reading.column];
    const std::size_t place = reading.place;
    if (column.type == Column::Type::number) {
        if (const double bare = mark_.bare_number_in(cell); !std::isnan(bare)) return bare;
        const std::optional<double> number = finite_number(cell, place);
        return number ? *number : other_number(cell, reading);
    }
    cell = trim_cell(cell);
    if (column.type == Column::Type::id) {
        const std::optional<double> id = cell.empty() || cell == "nobody" ? -1 : finite_number(cell, place);
        if (!id) rows_.refuse(place, fmt::format("`{}` is not an id", cell));
        return *id;
    }
    if (cell.empty()) rows_.refuse(place, empty_cell_message);
    if (column.type == Column::Type::boolean) {
        const std::optional<bool> truth = sheet_boolean(cell);
        if (!truth) rows_.refuse(place, fmt::format("`{}` is neither true nor false", cell));
        return *truth ? 1 : 0;
    }
    const std::vector<std::size_t> found = matches_of(cell, column.choices);
    if (found.size() != 1) rows_.refuse(place, fmt::format("`{}` is not {}", cell, list_of(column.choices)));
    return static_cast<double>(found.front());
}

// Elements are parted by commas as Shoal and Python write them, by semicolons where the comma is the decimal
// mark, or by spaces as NumPy and NetLogo write them.
std::vector<std::string_view> FieldReader::elements_in(std::string_view cell, std::size_t place) const {
    const std::string_view text = trim_cell(cell);
    if (text.empty()) rows_.refuse(place, "this cell is empty; write an empty list as `[]`");
    if (!text.starts_with('[') || !text.ends_with(']'))
        rows_.refuse(place, fmt::format("`{}` is not a list; write one as `[1, 2.5]`, or `[]`", cell));
    const std::string_view inside = trim_cell(text.substr(1, text.size() - 2));
    const char separator = inside.find(';') != std::string::npos   ? ';'
                           : inside.find(',') != std::string::npos ? ','
                                                                   : ' ';

    std::vector<std::string_view> elements;
    bool has_tight_comma = false;
    bool has_loose_comma = false;
    for (const auto part : std::views::split(inside, separator)) {
        const std::string_view element(part.begin(), part.end());
        if (separator == ',' && !elements.empty())
            (element.starts_with(' ') ? has_loose_comma : has_tight_comma) = true;
        if (separator != ' ' || !trim_cell(element).empty()) elements.push_back(trim_cell(element));
    }
    const bool may_be_a_mark = has_loose_comma || mark_.is_comma();
    if (has_tight_comma && may_be_a_mark && inside.find('.') == std::string::npos)
        rows_.refuse(
            place,
            fmt::format("a comma in `{}` could be a decimal mark; write `[1.5, 2]` or `[1,5; 2]`", cell));
    return elements;
}

void FieldReader::add_list(std::string_view cell, const Reading& reading) {
    Column& column = table_.columns[reading.column];
    const std::vector<std::string_view> elements = elements_in(cell, reading.place);
    for (std::string_view element : elements) {
        if (element.empty()) rows_.refuse(reading.place, fmt::format("`{}` has an empty element", cell));
        if (column.type != Column::Type::number) {
            if (element.size() > 2 && element.starts_with('\''))
                element = element.substr(1, element.size() - 2);
            column.values.push_back(value_of(element, reading));
            continue;
        }
        const bool has_comma = element.find(',') != std::string::npos;
        const std::optional<double> number = sheet_number(element, has_comma ? ',' : '.');
        column.values.push_back(number ? *number : other_number(element, reading));
    }
    if (column.lengths) column.lengths->push_back(elements.size());
}

Table read_fields(const TableLayout& layout, TableRows& rows) {
    FieldReader reader(layout, rows, find_decimal_mark(layout, rows), Lacking::none);
    rows.for_each([&](const TableRows::Cells& cells) { reader.add_row(cells); });
    return reader.take();
}

}  // namespace shoal::io
