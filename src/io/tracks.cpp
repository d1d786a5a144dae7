#include "io/tracks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/field_cells.hpp"
#include "io/list_columns.hpp"

namespace shoal::io {
namespace {

constexpr std::string_view one_moment_advice = "each row makes a pet, so keep the rows of one moment";

// The header is the row, and the delimiter the character, that give the most names of fields.
TableHeader find_track_header(const Source& file, const Table& breed) {
    constexpr std::size_t most_title_rows = 100;
    std::vector<std::string> fields;
    fields.reserve(breed.columns.size());
    for (const Column& column : breed.columns) fields.push_back(column.name);
    const auto is_field = [&](const std::string& cell) {
        return !matches_of(cell, fields).empty() || std::ranges::count(fields, tracked_field(cell)) > 0;
    };
    TableHeader header;
    std::pair<std::ptrdiff_t, std::size_t> best{0, SIZE_MAX};
    for (const char delimiter : {';', '\t', ',', '|'}) {
        CsvReader reader(file.text, delimiter);
        for (std::vector<std::string> cells; reader.row() < most_title_rows && reader.read(cells);) {
            const std::pair score(std::ranges::count_if(cells, is_field), cells.size());
            if (score <= best) continue;
            best = score;
            header = {delimiter, reader.row(), cells};
        }
    }
    if (header.names.empty())
        throw InputError(fmt::format("{} has no header that names a field of `{}`: {}", file.name, breed.name,
                                     list_of(fields)));
    return header;
}

// With columns such as `head_x` and `head_y` left out, every pet would be put at the origin.
void check_for_missed_positions(const TableLayout& layout) {
    if (layout.is_loaded("x") || layout.is_loaded("y")) return;
    std::vector<std::string> candidates;
    for (const char* axis : {"x", "y"}) {
        const auto found = std::ranges::find_if(
            layout.unused, [&](const std::string& name) { return names_an_axis(name, axis); });
        if (found == layout.unused.end()) return;
        candidates.push_back(*found);
    }
    throw InputError(
        fmt::format("{}, row {}: no column is `x` or `y`; if {} are the position, rename them so",
                    layout.file.name, layout.header_row, list_of(candidates, "and")));
}

// Several columns may name a pet together, as a video and a track in it do.
void check_each_pet_once(const TableLayout& layout, TableRows& rows) {
    if (layout.identity_places.empty()) return;
    std::map<std::string, std::size_t> rows_by_identity;
    rows.for_each([&](const TableRows::Cells& cells) {
        std::vector<std::string_view> identity;
        identity.reserve(layout.identity_places.size());
        for (const std::size_t place : layout.identity_places) identity.push_back(trim_cell(cells[place]));
        if (std::ranges::all_of(identity, &std::string_view::empty)) return;
        const auto [first, is_new] =
            rows_by_identity.emplace(fmt::format("{}", fmt::join(identity, ", ")), rows.row());
        if (!is_new)
            rows.refuse(
                layout.identity_places.front(),
                fmt::format("`{}` is also in row {}; {}", first->first, first->second, one_moment_advice));
    });
}

// The column `id`, or else the only one that is like it, such as `particle`.
std::optional<std::vector<std::string>> labels_in(const TableLayout& layout, TableRows& rows) {
    const std::vector<std::size_t>& places = layout.identity_places;
    const auto id = std::ranges::find_if(
        places, [&](std::size_t place) { return plain_name(layout.header[place]) == "id"; });
    if (id == places.end() && places.size() != 1) return std::nullopt;
    const std::size_t place = id == places.end() ? places.front() : *id;
    std::vector<std::string> labels;
    rows.for_each([&](const TableRows::Cells& cells) { labels.emplace_back(trim_cell(cells[place])); });
    return labels;
}

bool look_like_radians(const std::vector<double>& angles) {
    constexpr std::size_t fewest_to_judge = 5;
    const auto is_small = [](double angle) { return std::abs(angle) <= 2 * std::numbers::pi + 0.01; };
    const auto is_whole = [](double angle) { return angle == std::floor(angle); };
    return angles.size() >= fewest_to_judge && std::ranges::all_of(angles, is_small) &&
           !std::ranges::all_of(angles, is_whole);
}

// A heading is the one field whose unit Shoal knows.
void convert_headings(const TableLayout& layout, Tracks& tracks) {
    const auto column = std::ranges::find(tracks.pets.columns, "heading", &Column::name);
    if (column == tracks.pets.columns.end()) return;
    const std::string& name = layout.header[layout.loaded[column - tracks.pets.columns.begin()].place];
    if (const double degrees = degrees_in_unit(name); degrees > 0) {
        for (double& heading : column->values) heading *= degrees;
    } else if (look_like_radians(column->values)) {
        tracks.notes.push_back(
            fmt::format("warning: {}: `{}` is read as degrees, but looks like radians; if it is, name it "
                        "`heading (rad)`",
                        layout.file.name, trim_cell(name)));
    }
}

}  // namespace

Tracks read_tracks(const Source& file, const Table& breed, const std::vector<std::string>& all_breeds) {
    const Table fields = with_arrays_spread(breed);
    const TableLayout layout(file, fields, find_track_header(file, fields));
    check_for_missed_positions(layout);

    // A file of whole tracks would make a pet for each sighting.
    TableRows rows(layout, all_breeds);
    rows.check_one_moment(one_moment_advice);
    check_each_pet_once(layout, rows);

    Tracks tracks{read_fields(layout, rows), layout.notes("pets"), labels_in(layout, rows)};
    if (tracks.pets.size == 0)
        throw InputError(fmt::format("{} has a header in row {}, but no rows of `{}` under it", file.name,
                                     layout.header_row, breed.name));
    convert_headings(layout, tracks);
    return tracks;
}

}  // namespace shoal::io
