#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "shoal/error.hpp"
#include "tracks/headers.hpp"

namespace shoal::tracks {
namespace {

using Levels = std::map<std::string, std::vector<std::string>>;  // the header's rows, by their first cells

// It leaves the reader after the row of coordinates.
std::optional<Levels> read_levels(io::CsvReader& reader) {
    constexpr std::size_t most_rows = 8;
    Levels levels;
    for (std::vector<std::string> cells; reader.row() < most_rows && reader.read(cells);) {
        for (std::string& cell : cells) cell = std::string(io::trim_cell(cell));
        const std::string name = cells.front().size() < 20 ? io::plain_name(cells.front()) : "";
        levels[name] = cells;
        if (name == "coords" && cells.size() > 2 && levels.contains("bodyparts")) return levels;
    }
    return std::nullopt;
}

// A spreadsheet leaves empty the cells that it has merged with the one before them.
std::vector<std::string> filled_to_the_right(std::vector<std::string> cells, std::size_t width) {
    cells.resize(width);
    cells.front().clear();
    for (std::size_t place = 2; place < width; ++place) {
        if (cells[place].empty()) cells[place] = cells[place - 1];
    }
    return cells;
}

void name_columns(io::TableHeader& header, Levels levels, const SourceView& file) {
    const std::vector<std::string>& coords = levels["coords"];
    const std::vector<std::string> parts = filled_to_the_right(levels["bodyparts"], coords.size());
    const std::vector<std::string> individuals = filled_to_the_right(levels["individuals"], coords.size());
    const bool has_one_part = std::set(parts.begin() + 1, parts.end()).size() == 1;

    header.names = {"frame", "id"};
    header.wide_names = {"frame"};
    std::map<std::string, std::size_t> places;
    std::map<std::string, std::size_t> animals;
    for (std::size_t source = 1; source < coords.size(); ++source) {
        const std::string name = has_one_part ? coords[source] : parts[source] + '_' + coords[source];
        const std::string& id = individuals[source];
        const std::string wide_name = id.empty() ? name : fmt::format("{} {}", id, name);
        header.wide_names.push_back(coords[source].empty() ? "" : wide_name);
        if (coords[source].empty()) continue;

        const std::size_t place = places.try_emplace(name, header.names.size()).first->second;
        if (place == header.names.size()) header.names.push_back(name);
        const std::size_t animal = animals.try_emplace(id, header.animals.size()).first->second;
        if (animal == header.animals.size()) header.animals.push_back({id.empty() ? "0" : id, {0}});

        std::vector<std::optional<std::size_t>>& sources = header.animals[animal].sources;
        sources.resize(std::max(sources.size(), place + 1));
        if (sources[place])
            throw InputError(fmt::format("{}, row {}, column {}: this is a second column for `{}`; keep one",
                                         file.name, header.row, source + 1, header.wide_names.back()));
        sources[place] = source;
    }
    for (io::TableHeader::Animal& animal : header.animals) animal.sources.resize(header.names.size());
}

}  // namespace

std::optional<io::TableHeader> find_wide_header(const SourceView& file) {
    for (const char delimiter : {',', ';', '\t'}) {
        io::CsvReader reader(file.text, delimiter);
        std::optional<Levels> levels = read_levels(reader);
        if (!levels) continue;
        io::TableHeader header{.delimiter = delimiter,
                               .row = reader.row(),
                               .body = file.text.size() - reader.rest().size(),
                               .rows_above = reader.row()};
        name_columns(header, std::move(*levels), file);
        if (!header.animals.empty()) return header;
    }
    return std::nullopt;
}

}  // namespace shoal::tracks
