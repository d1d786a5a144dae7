// An .h5 trajectory is read by way of the text that a .csv would hold, so that the two cannot differ.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "io/hdf5.hpp"
#include "io/list_columns.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

bool is_whole_column(const Column& column, std::size_t rows) {
    const auto is_a_choice = [&](double value) {
        return value >= 0 && value < static_cast<double>(column.choices.size());
    };
    if (column.type == Column::Type::choice && !std::ranges::all_of(column.values, is_a_choice)) return false;
    if (!column.lengths)
        return column.shape.size() <= 2 && column.values.size() == rows * elements_of(column);
    return column.lengths->size() == rows &&
           std::reduce(column.lengths->begin(), column.lengths->end()) == column.values.size();
}

Table recorded_breed(const hdf5::Group& all, const std::string& name) {
    Table breed{.name = name, .columns = all.group(name).columns()};
    if (breed.columns.empty() || breed.columns.front().name != "tick" ||
        breed.columns.front().type != Column::Type::id)
        throw hdf5::Failure(fmt::format("`{}` have no ticks", name));
    breed.size = breed.columns.front().values.size();
    for (const Column& column : breed.columns) {
        if (is_whole_column(column, breed.size)) continue;
        throw hdf5::Failure(fmt::format(
            "the `{}` of {} does not fill its rows. If the run was killed, resuming it mends the file",
            column.name, name));
    }
    return breed;
}

}  // namespace

std::string hdf5_trajectory_text(const std::string& path) {
    // The library would wait for ever on a pipe.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        throw InputError(fmt::format("cannot read {}: there is no such file", path));
    try {
        const hdf5::Group file = hdf5::Group::open_file(path);
        if (std::ranges::count(file.attributes(), "format") == 0) {
            throw InputError(
                fmt::format("{} is not a trajectory of Shoal's. Read a tracker's HDF5 file in Python, and "
                            "give its positions to Tracks.from_array, or its table to Tracks.from_frame",
                            path));
        }
        if (file.get<std::string>("format") != "shoal trajectory" ||
            std::ranges::count(file.members(), "pets") == 0)
            throw InputError(fmt::format("{} is not a trajectory of pets; --agents makes those", path));
        if (file.get<std::int64_t>("format_version") > trajectory_version_of_links)
            throw InputError(fmt::format("{} is from Shoal {}, and needs one as new", path,
                                         file.get<std::string>("version")));

        const hdf5::Group all = file.group("pets");
        std::vector<Table> breeds;
        for (const std::string& name : all.members()) breeds.push_back(recorded_breed(all, name));
        return csv_trajectory_text(std::move(breeds), file.dataset("ticks").values);
    } catch (const hdf5::Failure& failure) {
        throw InputError(fmt::format("{} is damaged, or is not a trajectory: {}", path, failure.what()));
    }
}

}  // namespace shoal::io
