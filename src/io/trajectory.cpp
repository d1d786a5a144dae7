#include <fmt/format.h>

#include <filesystem>

#include "base/text.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

std::vector<Table> all_pets(const Model& model, Simulation& simulation) {
    std::vector<Table> tables;
    for (const std::string& breed : model.declarations().breeds) tables.push_back(pets_of(simulation, breed));
    return tables;
}

}  // namespace

Table pets_of(Simulation& simulation, const std::string& breed) {
    Table table = simulation.table(breed);
    for (Column& column : table.columns) {
        if (column.name == "tick" || column.name == "breed") column.name.insert(0, "field.");
    }
    return table;
}

bool Trajectory::is_hdf5(const std::string& path) {
    const std::string extension = lowercase(std::filesystem::path(path).extension().string());
    if (extension == ".csv" || extension == ".h5" || extension == ".hdf5") return extension != ".csv";
    throw InputError(fmt::format("--agents needs a name that ends in .csv or .h5, not `{}`", path));
}

std::optional<KeptRows> Trajectory::rows_before(const std::string& path, const Model& model,
                                                Simulation& simulation) {
    const auto find = is_hdf5(path) ? hdf5_rows_before : csv_rows_before;
    return find(path, all_pets(model, simulation), simulation.tick());
}

std::unique_ptr<Trajectory> Trajectory::open(const std::string& path, const Model& model,
                                             Simulation& simulation, const KeptRows& kept) {
    const std::vector<Table> pets = all_pets(model, simulation);
    return is_hdf5(path) ? open_hdf5_trajectory(path, pets, kept, simulation.checkpoint())
                         : open_csv_trajectory(path, pets, kept);
}

}  // namespace shoal::io
