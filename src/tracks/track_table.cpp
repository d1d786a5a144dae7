#include "tracks/track_table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/list_columns.hpp"
#include "io/table_roles.hpp"
#include "io/trajectory_formats.hpp"
#include "tracks/headers.hpp"

namespace shoal::tracks {
namespace {

// A breed with no velocity takes its heading from the file's, if the file leaves no doubt which that is.
Table with_velocity(Table fields, const io::TableHeader& header, const io::ColumnChoices& choices) {
    if (has_column(fields, "velocity.x")) return fields;
    std::vector<std::string> names;
    names.reserve(fields.columns.size());
    for (const Column& column : fields.columns) names.push_back(column.name);
    for (const std::string axis : {"velocity.x", "velocity.y"}) {
        const auto is_it = [&](const std::string& name) {
            return io::tracked_field(name) == axis && io::matches_of(name, names).empty();
        };
        const auto is_chosen = [&](const auto& choice) { return is_it(choice.first); };
        if (std::ranges::count_if(header.names, is_it) == 1 || std::ranges::any_of(choices.names, is_chosen))
            fields.columns.push_back({axis});
    }
    return fields;
}

bool look_like_radians(std::vector<double> angles) {
    constexpr std::size_t fewest_to_judge = 5;
    std::erase_if(angles, [](double angle) { return std::isnan(angle); });
    const auto is_small = [](double angle) { return std::abs(angle) <= 2 * std::numbers::pi + 0.01; };
    const auto is_whole = [](double angle) { return angle == std::floor(angle); };
    return angles.size() >= fewest_to_judge && std::ranges::all_of(angles, is_small) &&
           !std::ranges::all_of(angles, is_whole);
}

io::TableHeader header_for(const SourceView& file, Request& request) {
    request.fields = io::with_arrays_spread(std::move(request.fields));
    return find_header(file, request.fields, request.choices);
}

}  // namespace

void check_for_missed_positions(const io::TableLayout& layout) {
    const bool is_settled = layout.choices_met.contains("x") || layout.choices_met.contains("y");
    if (layout.is_loaded("x") || layout.is_loaded("y") || is_settled) return;
    std::vector<std::string> names;
    names.reserve(layout.unused.size());
    for (const std::size_t place : layout.unused) names.push_back(layout.name_at(place));
    const std::optional<std::array<std::string, 2>> pair = pair_of_axes(names);
    if (!pair) return;
    const auto& [x, y] = *pair;
    throw InputError(
        fmt::format("{}: no column is `x` or `y`; {}\nChoose two: if `{}` and `{}` are the position, give {}",
                    layout.where(layout.header.row), layout.list_of_columns(), x, y,
                    layout.choices.spelt({{"x", x}, {"y", y}})));
}

Source read_table_file(const std::string& path) {
    if (io::is_hdf5_name(path)) return {path, io::hdf5_trajectory_text(path)};
    if (extension_of(path) == ".npy" || extension_of(path) == ".npz") {
        throw InputError(fmt::format(
            "{} is not a table. Read it with NumPy, and give its positions to Tracks.from_array in Python",
            path));
    }
    return {path, read_text(path, most_table_bytes)};
}

TrackTable::TrackTable(const SourceView& file, Request request)
    : TrackTable(file, request, header_for(file, request)) {}

TrackTable::TrackTable(const SourceView& file, Request& request, const io::TableHeader& header)
    : has_velocity_field_(has_column(request.fields, "velocity.x")),
      fields_(with_velocity(std::move(request.fields), header, request.choices)),
      layout_(file, fields_, header,
              {.choices = request.choices,
               .loads_references = request.wants_references && io::is_trajectory(header)}),
      rows_(layout_, request.all_breeds) {
    if (request.all_breeds.empty() && layout_.breed_place) {
        layout_.unused.push_back(*layout_.breed_place);
        layout_.breed_place.reset();
    }
    check_for_missed_positions(layout_);

    // A flat tracker may keep an empty column for the height, which would make a gap of every row.
    const std::optional<std::size_t> height = layout_.place_of("z");
    if (height && !has_values(*height))
        std::erase_if(layout_.loaded,
                      [&](const io::TableLayout::Loaded& each) { return each.place == height; });
}

bool TrackTable::has_values(std::size_t place) {
    return rows_.any_of([&](const io::TableRows::Cells& cells) { return !io::is_gap(cells[place]); });
}

void TrackTable::finish(Table& table, std::size_t gaps, std::vector<std::string>& notes) {
    const std::string& path = layout_.file.name;
    if (table.size == 0 && gaps == 0) {
        throw InputError(fmt::format("{} has a header in row {}, but no rows{} under it", path,
                                     layout_.header.row,
                                     table.name.empty() ? "" : fmt::format(" of `{}`", table.name)));
    }
    if (table.size == 0) {
        try {
            io::read_fields(layout_, rows_);
        } catch (const InputError& first_gap) {
            throw InputError(fmt::format("{}\nNo row has a whole position.", first_gap.what()));
        }
    }
    if (io::is_trajectory(layout_.header)) return;

    if (gaps > 0)
        notes.push_back(fmt::format("note: {}: {} of {} rows have no position, and are left out", path, gaps,
                                    table.size + gaps));
    for (Column& column : table.columns) {
        if (column.name.starts_with("velocity."))
            std::ranges::replace_if(column.values, [](double part) { return std::isinf(part); }, NAN);
    }
    convert_headings(table, notes);
}

// A heading is the one field whose unit Shoal knows.
void TrackTable::convert_headings(Table& table, std::vector<std::string>& notes) const {
    const std::optional<std::size_t> place = layout_.place_of("heading");
    if (!place) return;
    Column& column = *std::ranges::find(table.columns, "heading", &Column::name);
    if (const double degrees = io::degrees_in_unit(layout_.header.full_name(*place)); degrees > 0) {
        for (double& heading : column.values) heading *= degrees;
    } else if (look_like_radians(column.values)) {
        notes.push_back(
            fmt::format("warning: {}: `{}` is read as degrees, but looks like radians; if it is, name it "
                        "`heading (rad)`",
                        layout_.file.name, layout_.name_at(*place)));
    }
}

std::vector<std::string> TrackTable::notes(const std::vector<std::size_t>& used,
                                           bool finds_velocities) const {
    const bool has_velocities = layout_.is_loaded("velocity.x") && layout_.is_loaded("velocity.y");
    std::vector<std::string> filled;
    if (!has_velocity_field_ || (finds_velocities && !has_velocities))
        filled = {"velocity.x", "velocity.y", "velocity.z"};
    if (!has_velocity_field_ && (finds_velocities || has_velocities)) filled.emplace_back("heading");
    return layout_.notes("pets", used, filled);
}

}  // namespace shoal::tracks
