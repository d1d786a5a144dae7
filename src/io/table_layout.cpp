#include "io/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"

namespace shoal::io {

TableLayout::TableLayout(const Source& source, const Table& fields, TableHeader found,
                         const std::vector<std::size_t>& taken)
    : file(source),
      breed(fields),
      delimiter(found.delimiter),
      header_row(found.row),
      header(std::move(found.names)) {
    for (const Column& column : breed.columns) fields_.push_back(column.name);
    std::vector<std::size_t> others;
    for (std::size_t place = 0; place < header.size(); ++place) {
        if (std::ranges::count(taken, place) > 0) continue;
        const Column* field = field_named_at(place);
        if (field != nullptr && field->type != Column::Type::id) {
            load(place, *field);
        } else if (field != nullptr && field->name != "id") {
            unused.emplace_back(trim_cell(header[place]));
        } else if (!trim_cell(header[place]).empty()) {
            others.push_back(place);
        }
    }
    match_other_columns(others);
}

void TableLayout::refuse(std::size_t row, std::size_t place, const std::string& message) const {
    const std::string name = place < header.size() ? fmt::format(" (`{}`)", trim_cell(header[place])) : "";
    throw InputError(fmt::format("{}, row {}, column {}{}: {}", file.name, row, place + 1, name, message));
}

const Column* TableLayout::field_called(std::string_view name) const {
    const auto found = std::ranges::find(breed.columns, name, &Column::name);
    return found == breed.columns.end() ? nullptr : &*found;
}

const Column* TableLayout::field_named_at(std::size_t place) const {
    // --agents keeps `tick` and `breed` for itself, and writes a field of either name as `field.tick`.
    const std::string name(trim_cell(header[place]));
    if (name == "field.tick" || name == "field.breed") return field_called(name.substr(name.find('.') + 1));
    if (std::ranges::count(header, "field." + name) > 0) return nullptr;

    const std::vector<std::size_t> found = matches_of(name, fields_);
    if (found.size() > 1)
        refuse(header_row, place,
               fmt::format("this could be `{}` or `{}`; write it as the model does", fields_[found[0]],
                           fields_[found[1]]));
    return found.empty() ? nullptr : &breed.columns[found.front()];
}

bool TableLayout::is_loaded(std::string_view field) const {
    return std::ranges::any_of(loaded, [&](const Loaded& each) { return each.field->name == field; });
}

void TableLayout::load(std::size_t place, const Column& field) {
    if (is_loaded(field.name))
        refuse(header_row, place, fmt::format("this is a second column for `{}`; keep one", field.name));
    loaded.push_back({place, &field});
}

// A tracker's name for a field counts only if no column has the model's own name for it.
void TableLayout::match_other_columns(const std::vector<std::size_t>& places) {
    std::vector<Loaded> tracked;
    for (const std::size_t place : places) {
        const std::string& name = header[place];
        const Column* field = field_called(tracked_field(name));
        if (field != nullptr && !is_loaded(field->name)) {
            tracked.push_back({place, field});
        } else if (plain_name(name) == "breed") {
            breed_place = place;
        } else {
            if (names_an_identity(name)) identity_places.push_back(place);
            if (names_a_moment(name)) moment_places.push_back(place);
            unused.emplace_back(trim_cell(name));
        }
    }
    for (const Loaded& each : tracked) load(each.place, *each.field);
}

std::vector<std::string> TableLayout::notes(std::string_view things) const {
    std::vector<std::string> absent;
    for (const Column& field : breed.columns) {
        const bool is_minor = field.type == Column::Type::id || field.name == "hidden";
        if (!is_minor && !is_loaded(field.name)) absent.push_back(field.name);
    }
    std::vector<std::string> said;
    if (!unused.empty())
        said.push_back(fmt::format("note: {}: not loaded: {}", file.name, list_of(unused, "and")));
    if (!absent.empty())
        said.push_back(fmt::format("note: {}: no column, so left as new {} have them: {}", file.name, things,
                                   list_of(absent, "and")));
    return said;
}

}  // namespace shoal::io
