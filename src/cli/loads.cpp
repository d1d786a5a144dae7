// --load, which replaces breeds of pets and links with the rows of files.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/edge_lists.hpp"
#include "io/tracks.hpp"

namespace shoal::cli {
namespace {

constexpr std::size_t most_table_bytes = std::min<std::uint64_t>(std::uint64_t{4} << 30, SIZE_MAX / 4);

std::pair<std::string, std::string> breed_and_path(const std::string& load) {
    return name_and_value("--load", "BREED=FILE.csv", load);
}

// Says so if the edges have moved any, since that usually means other units.
void note_strays(const Table& given, Simulation& simulation, const std::string& path) {
    for (const Column& column : given.columns) {
        if (column.name != "x" && column.name != "y" && column.name != "z") continue;
        const std::vector<double> placed = simulation.field(given.name, column.name);
        std::size_t strays = 0;
        for (std::size_t n = 0; n < placed.size(); ++n) strays += placed[n] != column.values[n] ? 1 : 0;
        if (strays > 0)
            note(fmt::format(
                "warning: {}: `{}` is outside the world in {} of {} rows, so the edges have moved those pets",
                path, column.name, strays, placed.size()));
    }
}

void load_pets(const std::string& breed, const std::string& path, Simulation& simulation,
               io::PetLabels& labels) {
    io::Tracks tracks = io::read_tracks({path, read_text(path, most_table_bytes)}, simulation.table(breed),
                                        simulation.declarations().breeds);
    std::ranges::for_each(tracks.notes, note);
    simulation.replace_pets(tracks.pets);
    note_strays(tracks.pets, simulation, path);
    if (tracks.labels) labels[breed] = {path, std::move(*tracks.labels)};
}

void load_links(const LinkBreed& breed, const std::string& path, Simulation& simulation,
                const io::PetFinder& pets) {
    const io::EdgeList edges =
        io::read_edge_list({path, read_text(path, most_table_bytes)}, simulation.table(breed.name),
                           simulation.declarations(), pets);
    std::ranges::for_each(edges.notes, note);
    if (const std::size_t idle = simulation.replace_links(edges.links); idle > 0)
        note(fmt::format(
            "note: {}: {} of {} rows made no link, since they repeat a pair{} or join a pet to itself", path,
            idle, edges.links.size, breed.is_directed ? "" : ", either way round,"));
}

}  // namespace

void check_loads(const Options& options, const Declarations& model) {
    std::vector<std::string> breeds = model.breeds;
    for (const LinkBreed& links : model.links) breeds.push_back(links.name);
    std::vector<std::string> named;
    for (const std::string& load : options.loads) {
        const std::string breed = breed_and_path(load).first;
        if (breeds.empty())
            throw InputError("--load needs a breed, and the model declares none under `pets:`");
        if (std::ranges::count(model.zones, breed) > 0)
            throw InputError(fmt::format("--load takes pets or links, but `{}` are zones", breed));
        if (std::ranges::count(breeds, breed) == 0)
            throw InputError(
                fmt::format("the model has no breed `{}`; {}", breed, suggest_or_list(breed, breeds)));
        if (std::ranges::count(named, breed) > 0)
            throw InputError(fmt::format("--load names `{}` twice", breed));
        named.push_back(breed);
    }
}

// Pets come first, since replacing them removes their links.
void load_breeds(const Options& options, Simulation& simulation) {
    const std::vector<LinkBreed>& all_links = simulation.declarations().links;
    std::vector<std::pair<const LinkBreed*, std::string>> edge_lists;
    io::PetLabels labels;
    for (const std::string& load : options.loads) {
        const auto [breed, path] = breed_and_path(load);
        if (const auto links = std::ranges::find(all_links, breed, &LinkBreed::name);
            links != all_links.end()) {
            edge_lists.emplace_back(&*links, path);
        } else {
            load_pets(breed, path, simulation, labels);
        }
    }
    if (edge_lists.empty()) return;
    const io::PetFinder pets(simulation, labels);
    for (const auto& [breed, path] : edge_lists) load_links(*breed, path, simulation, pets);
}

}  // namespace shoal::cli
