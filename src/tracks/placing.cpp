#include "tracks/placing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "tracks/track_table.hpp"

namespace shoal::tracks {
namespace {

const double* values_of(const Table& table, std::string_view name) {
    const auto found = std::ranges::find(table.columns, name, &Column::name);
    return found == table.columns.end() ? nullptr : found->values.data();
}

bool is_lacking(double value) {
    return std::isnan(value);
}

}  // namespace

Positions::Positions(const Table& table)
    : axes_{values_of(table, "x"), values_of(table, "y"), values_of(table, "z")} {}

Vec Positions::at(std::size_t row) const {
    Vec position{};
    for (int a = 0; a < 3; ++a) position[a] = axes_[a] != nullptr ? axes_[a][row] : 0;
    return position;
}

void turn_velocities_into_headings(Table& pets, const Simulation& simulation) {
    const double* east = values_of(pets, "velocity.x");
    const double* north = values_of(pets, "velocity.y");
    if (east != nullptr && north != nullptr && !has_column(pets, "heading")) {
        Column headings{.name = "heading", .values = std::vector<double>(pets.size, NAN)};
        for (std::size_t n = 0; n < pets.size; ++n) {
            if (std::abs(east[n]) + std::abs(north[n]) > 0)
                headings.values[n] = simulation.heading_of({east[n], north[n], 0});
        }
        pets.columns.push_back(std::move(headings));
    }
    std::erase_if(pets.columns, [](const Column& column) {
        return column.name == "velocity.x" || column.name == "velocity.y" || column.name == "velocity.z";
    });
}

PartialColumns::PartialColumns(Table& pets) : table_{pets.name, pets.size} {
    for (Column& column : std::exchange(pets.columns, {})) {
        const bool is_partial = std::ranges::any_of(column.values, is_lacking);
        (is_partial ? table_ : pets).columns.push_back(std::move(column));
    }
}

void PartialColumns::write(Simulation& simulation) {
    if (table_.columns.empty()) return;
    for (Column& column : table_.columns) {
        const std::vector<double> present = simulation.field(table_.name, column.name);
        for (std::size_t n = 0; n < present.size(); ++n) {
            if (is_lacking(column.values[n])) column.values[n] = present[n];
        }
    }
    simulation.set_fields(table_);
}

std::vector<std::string> PartialColumns::notes(const std::string& path) const {
    std::map<std::ptrdiff_t, std::vector<std::string>> by_count;
    for (const Column& column : table_.columns)
        by_count[std::ranges::count_if(column.values, is_lacking)].push_back(column.name);
    std::vector<std::string> said;
    said.reserve(by_count.size());
    for (const auto& [count, names] : by_count) {
        said.push_back(fmt::format("note: {}: not known for {} of {} pets, which get the default values: {}",
                                   path, count, table_.size, list_of(names, "and")));
    }
    return said;
}

std::vector<std::string> warnings_of_strays(const Table& pets, const Topology& topology,
                                            const std::string& path) {
    const Positions positions(pets);
    std::array<std::size_t, 3> strays{};
    for (std::size_t row = 0; row < pets.size; ++row) {
        const Vec given = positions.at(row);
        const Vec placed = topology.place(given).position;
        for (int a = 0; a < topology.dimensions; ++a) strays[a] += placed[a] != given[a] ? 1 : 0;
    }
    std::vector<std::string> said;
    for (int a = 0; a < 3; ++a) {
        const std::string axis(1, "xyz"[a]);
        if (strays[a] == 0 || !has_column(pets, axis)) continue;
        said.push_back(fmt::format(
            "warning: {}: `{}` is outside the world in {} of {} rows, so the edges have moved those pets",
            path, axis, strays[a], pets.size));
    }
    return said;
}

}  // namespace shoal::tracks
