#include <fmt/format.h>

#include "base/text.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

Breeds breeds_of(Trajectory::Of subject, Simulation& simulation) {
    Breeds breeds{subject};
    if (subject == Trajectory::Of::pets) {
        for (const std::string& breed : simulation.declarations().breeds)
            breeds.tables.push_back(trajectory_table(simulation, breed));
    } else {
        for (const LinkBreed& breed : simulation.declarations().links)
            breeds.tables.push_back(trajectory_table(simulation, breed.name));
    }
    return breeds;
}

}  // namespace

Table trajectory_table(Simulation& simulation, const std::string& breed) {
    Table table = simulation.table(breed);
    for (Column& column : table.columns) {
        if (column.name == "tick" || column.name == "breed") column.name.insert(0, "field.");
    }
    return table;
}

bool is_hdf5_name(const std::string& path) {
    return extension_of(path) == ".h5" || extension_of(path) == ".hdf5";
}

bool Trajectory::is_hdf5(Of subject, const std::string& path) {
    if (is_hdf5_name(path)) return true;
    if (extension_of(path) == ".csv") return false;
    throw InputError(fmt::format("{} needs a name that ends in .csv or .h5, not `{}`",
                                 subject == Of::pets ? "--agents" : "--links", path));
}

std::optional<KeptRows> Trajectory::rows_before(Of subject, const std::string& path, Simulation& simulation) {
    const Breeds breeds = breeds_of(subject, simulation);
    return is_hdf5(subject, path) ? hdf5_rows_before(path, breeds, simulation.tick())
                                  : csv_rows_before(path, breeds.tables, simulation.tick());
}

std::unique_ptr<Trajectory> Trajectory::open(Of subject, const std::string& path, Simulation& simulation,
                                             const KeptRows& kept) {
    const Breeds breeds = breeds_of(subject, simulation);
    return is_hdf5(subject, path) ? open_hdf5_trajectory(path, breeds, kept, simulation.checkpoint())
                                  : open_csv_trajectory(path, breeds.tables, kept);
}

}  // namespace shoal::io
