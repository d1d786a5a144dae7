#include "io/track_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"

namespace shoal::io {

TrackLayout::TrackLayout(const Source& file, const Table& breed) : file_(file), breed_(breed) {
    for (const Column& column : breed.columns) fields_.push_back(column.name);
    find_header();
    std::vector<std::size_t> others;
    for (std::size_t place = 0; place < header.size(); ++place) {
        const Column* field = field_named_at(place);
        if (field != nullptr && field->type != Column::Type::id) {
            load(place, *field);
        } else if (field != nullptr && field->name != "id") {
            unused_.emplace_back(trim_cell(header[place]));
        } else if (!trim_cell(header[place]).empty()) {
            others.push_back(place);
        }
    }
    match_other_columns(others);
    check_for_missed_positions();
}

void TrackLayout::refuse(std::size_t row, std::size_t place, const std::string& message) const {
    const std::string name = place < header.size() ? fmt::format(" (`{}`)", trim_cell(header[place])) : "";
    throw InputError(fmt::format("{}, row {}, column {}{}: {}", file_.name, row, place + 1, name, message));
}

// The header is the row, and the delimiter the character, that give the most names of fields.
void TrackLayout::find_header() {
    constexpr std::size_t most_title_rows = 100;
    const auto is_field = [&](const std::string& cell) {
        return !matches_of(cell, fields_).empty() || field_called(tracked_field(cell)) != nullptr;
    };
    std::pair<std::ptrdiff_t, std::size_t> best{0, SIZE_MAX};
    for (const char each : {';', '\t', ',', '|'}) {
        CsvReader reader(file_.text, each);
        for (std::vector<std::string> cells; reader.row() < most_title_rows && reader.read(cells);) {
            const std::pair score(std::ranges::count_if(cells, is_field), cells.size());
            if (score <= best) continue;
            best = score;
            header = cells;
            header_row = reader.row();
            delimiter = each;
        }
    }
    if (header.empty())
        throw InputError(fmt::format("{} has no header that names a field of `{}`: {}", file_.name,
                                     breed_.name, list_of(fields_)));
}

const Column* TrackLayout::field_called(std::string_view name) const {
    const auto found = std::ranges::find(breed_.columns, name, &Column::name);
    return found == breed_.columns.end() ? nullptr : &*found;
}

const Column* TrackLayout::field_named_at(std::size_t place) const {
    // --agents keeps `tick` and `breed` for itself, and writes a field of either name as `field.tick`.
    const std::string name(trim_cell(header[place]));
    if (name == "field.tick" || name == "field.breed") return field_called(name.substr(name.find('.') + 1));
    if (std::ranges::count(header, "field." + name) > 0) return nullptr;

    const std::vector<std::size_t> found = matches_of(name, fields_);
    if (found.size() > 1)
        refuse(header_row, place,
               fmt::format("this could be `{}` or `{}`; write it as the model does", fields_[found[0]],
                           fields_[found[1]]));
    return found.empty() ? nullptr : &breed_.columns[found.front()];
}

bool TrackLayout::is_loaded(std::string_view field) const {
    return std::ranges::any_of(loaded, [&](const Loaded& each) { return each.field->name == field; });
}

void TrackLayout::load(std::size_t place, const Column& field) {
    if (is_loaded(field.name))
        refuse(header_row, place, fmt::format("this is a second column for `{}`; keep one", field.name));
    loaded.push_back({place, &field});
}

// A tracker's name for a field counts only if no column has the model's own name for it.
void TrackLayout::match_other_columns(const std::vector<std::size_t>& places) {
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
            unused_.emplace_back(trim_cell(name));
        }
    }
    for (const Loaded& each : tracked) load(each.place, *each.field);
}

// With columns such as `head_x` and `head_y` left out, every pet would be put at the origin.
void TrackLayout::check_for_missed_positions() const {
    if (is_loaded("x") || is_loaded("y")) return;
    std::vector<std::string> candidates;
    for (const char* axis : {"x", "y"}) {
        const auto found =
            std::ranges::find_if(unused_, [&](const std::string& name) { return names_an_axis(name, axis); });
        if (found == unused_.end()) return;
        candidates.push_back(*found);
    }
    throw InputError(
        fmt::format("{}, row {}: no column is `x` or `y`; if {} are the position, rename them so", file_.name,
                    header_row, list_of(candidates, "and")));
}

std::vector<std::string> TrackLayout::notes() const {
    std::vector<std::string> absent;
    for (const Column& field : breed_.columns) {
        const bool is_minor = field.type == Column::Type::id || field.name == "hidden";
        if (!is_minor && !is_loaded(field.name)) absent.push_back(field.name);
    }
    std::vector<std::string> said;
    if (!unused_.empty())
        said.push_back(fmt::format("note: {}: not loaded: {}", file_.name, list_of(unused_, "and")));
    if (!absent.empty())
        said.push_back(fmt::format("note: {}: no column, so left as new pets have them: {}", file_.name,
                                   list_of(absent, "and")));
    return said;
}

}  // namespace shoal::io
