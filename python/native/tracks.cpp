// Reading tracks with no model to say what the fields are.
#include "tracks/tracks.hpp"

#include <fmt/format.h>

#include "base/buffer.hpp"
#include "base/text.hpp"
#include "bindings.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/table_roles.hpp"
#include "io/trajectory.hpp"
#include "tracks/headers.hpp"
#include "tracks/native/mapped_table.hpp"
#include "tracks/recording.hpp"

namespace shoal::python {
namespace {

using Chosen = std::map<std::string, std::string>;

Table motion_fields() {
    return {.columns = {{"x"}, {"y"}, {"z"}, {"velocity.x"}, {"velocity.y"}, {"velocity.z"}}};
}

io::ColumnChoices choices_of(Chosen names) {
    return {std::move(names), io::ColumnChoices::Spelling::keywords};
}

void check_has_position(const io::TableLayout& layout) {
    for (const char* axis : {"x", "y"}) {
        if (layout.is_loaded(axis)) continue;
        throw InputError(fmt::format("{}: no column is `{}`; {}\nChoose one with {}",
                                     layout.where(layout.header.row), axis, layout.list_of_columns(),
                                     layout.choices.spelt({{axis, "NAME"}})));
    }
}

// A model's fields mean what their names say, so a trajectory's `vx` need not be a velocity.
void take_only_exact_names(const io::TableHeader& header, tracks::Request& request) {
    for (const Column& field : request.fields.columns) {
        if (std::ranges::count(header.names, field.name) == 0) request.choices.names.try_emplace(field.name);
    }
}

std::vector<std::string> breeds_in(const SourceView& file, const tracks::Request& request) {
    tracks::TrackTable table(file, request);
    const std::vector<std::string>& names = table.layout().header.names;
    const std::vector<std::size_t> places = io::matches_of("breed", names);
    if (places.empty())
        throw InputError(fmt::format("`breed` needs a column of that name, and {} has none", file.name));
    constexpr std::size_t most_breeds = 1000;
    std::vector<std::string> breeds;
    table.rows().any_of([&](const io::TableRows::Cells& cells) {
        const std::string_view breed = io::trim_cell(cells[places.front()]);
        if (!breed.empty() && std::ranges::count(breeds, breed) == 0) breeds.emplace_back(breed);
        return breeds.size() > most_breeds;
    });
    return breeds;
}

void choose_breed(const SourceView& file, const std::optional<std::string>& breed, tracks::Request& request) {
    request.all_breeds = breeds_in(file, request);
    const std::vector<std::string>& all = request.all_breeds;
    if (all.empty()) return;
    if (!breed && all.size() > 1)
        throw InputError(fmt::format("{} has {}; choose one, as in breed={:?}", file.name,
                                     list_of(all, "and"), all.front()));
    request.fields.name = breed.value_or(all.front());
    if (std::ranges::count(all, request.fields.name) == 0)
        throw InputError(fmt::format("{} has no `{}`; {}", file.name, request.fields.name,
                                     suggest_or_list(request.fields.name, all)));
}

tracks::Tracks read_whole(const SourceView& file, const Chosen& chosen,
                          const std::optional<std::string>& breed) {
    tracks::Request request{.fields = motion_fields(), .choices = choices_of(chosen)};
    const io::TableHeader header = tracks::find_header(file, request.fields, request.choices);
    if (io::is_trajectory(header)) take_only_exact_names(header, request);
    if (io::is_trajectory(header) || breed) choose_breed(file, breed, request);
    tracks::TrackTable table(file, std::move(request));
    check_has_position(table.layout());
    Threads threads;
    return tracks::read_tracks(table, tracks::Others::kept, threads);
}

nb::tuple sightings_to_python(tracks::Sightings seen) {
    return nb::make_tuple(to_array(std::move(seen.frames)), to_array(std::move(seen.ids)),
                          to_array(std::move(seen.starts)), to_array(std::move(seen.rows)),
                          to_array(std::move(seen.animals)));
}

// Of a file, or of a text that has that name. shoal/_track_sources.py says what the parts are.
nb::tuple read_tracks(const nb::bytes& path, const std::optional<nb::bytes>& text, const Chosen& chosen,
                      const std::optional<std::string>& breed) {
    const std::string name = string_of(path);
    std::optional<Source> held;
    if (text) held = {name, string_of(*text)};
    // HDF5 is not for threads, so its files are read with the GIL.
    if (!text && io::is_hdf5_name(name)) held = tracks::read_table_file(name);
    tracks::Tracks read;
    {
        const nb::gil_scoped_release unlocked;
        read = held ? read_whole(*held, chosen, breed)
                    : read_whole(tracks::MappedTable(name).view(), chosen, breed);
    }
    return nb::make_tuple(sightings_to_python(std::move(read.sightings)),
                          to_python(std::move(read.table.columns)), to_python(std::move(read.others)),
                          to_texts(read.names), to_texts(read.notes), read.fps, read.times_in_a_second);
}

// The places of the columns that hold `frame`, `id`, `x`, `velocity.x` and so on.
std::map<std::string, std::size_t> match_columns(std::vector<std::string> names, const Chosen& chosen) {
    const Source table{"the table"};
    const Table fields = motion_fields();
    const io::TableLayout layout(table, fields, {.names = std::move(names)}, {.choices = choices_of(chosen)});
    tracks::check_for_missed_positions(layout);
    check_has_position(layout);

    std::map<std::string, std::size_t> places;
    for (const auto& [place, field] : layout.loaded) places[field->name] = place;
    if (const std::optional<std::size_t> place = io::frame_place(layout)) places["frame"] = *place;
    if (const std::optional<std::size_t> place = io::id_place(layout)) places["id"] = *place;
    return places;
}

nb::tuple sort_sightings(const Values<double>& frames, const Values<double>& ids,
                         const Values<double>& more_frames) {
    tracks::Sightings seen;
    {
        const nb::gil_scoped_release unlocked;
        Threads threads;
        seen = tracks::sort_sightings(span_of(frames), span_of(ids), span_of(more_frames), threads);
    }
    const std::optional<std::array<std::uint32_t, 2>> repeat = seen.find_repeat();
    return nb::make_tuple(sightings_to_python(std::move(seen)), repeat);
}

// Those rows of the columns, side by side. NumPy would take as long over this as the parsing of a file does.
auto gather_rows(const std::vector<Values<double>>& columns, const Values<std::uint32_t>& rows) {
    std::vector<double> values;
    {
        const nb::gil_scoped_release unlocked;
        reserve_large(values, rows.size() * columns.size());
        values.resize(rows.size() * columns.size());
        Threads().for_ranges(rows.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
            for (std::size_t axis = 0; axis < columns.size(); ++axis) {
                const double* column = columns[axis].data();
                for (std::size_t n = begin; n < end; ++n)
                    values[n * columns.size() + axis] = column[rows.data()[n]];
            }
        });
    }
    return to_array(std::move(values));
}

}  // namespace

nb::list to_python(std::vector<Column> columns) {
    nb::list list;
    for (Column& column : columns) {
        list.append(nb::make_tuple(to_text(column.name), type_name(column), to_texts(column.choices),
                                   to_array(std::move(column.values))));
    }
    return list;
}

void bind_tracks(nb::module_& module) {
    module.def("read_table",
               [](const nb::bytes& path) { return bytes_of(tracks::read_table_file(string_of(path)).text); });
    module.def("read_tracks", read_tracks, nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none());
    module.def("match_columns", match_columns);
    module.def("gather_rows", gather_rows);
    module.def("sort_sightings", sort_sightings);
    module.def("names_a_role", [](const std::string& name) {
        const auto roles =
            std::to_array({"frame", "id", "x", "y", "z", "velocityx", "velocityy", "velocityz"});
        return std::ranges::count(roles, io::plain_name(name)) > 0;
    });
    module.def("times_in_a_second", [](const std::string& name, const Values<double>& values) {
        return tracks::times_in_a_second(name, span_of(values));
    });
    module.def("refuse_frame", [](double frame, const Values<double>& frames) {
        tracks::refuse_frame(frame, span_of(frames), "these tracks");
    });
}

}  // namespace shoal::python
