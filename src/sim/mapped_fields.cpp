// Filling patch fields from maps.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/columns.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

std::string name_of_map(const std::string& field, const Map& map) {
    return map.origin().name.empty() ? fmt::format("the map for `{}`", field) : map.origin().name;
}

[[noreturn]] void refuse_unknown_field(const std::string& name, const Map& map,
                                       const std::vector<std::string>& known) {
    if (std::ranges::count(known, name + ".x") > 0)
        throw InputError(
            fmt::format("`{0}` is a vector, so give one map to `{0}.x` and one to `{0}.y`", name));
    const std::string filler = map.origin().name.empty() ? "a map" : map.origin().name;
    const std::string advice = suggest_or_list(name, known);
    throw InputError(
        fmt::format("the model has no patch field `{}` for {} to fill; {}", name, filler, advice));
}

void check_enum_places(const ir::Program& program, const ir::Field& field, const Map& map) {
    const std::string map_name = name_of_map(field.name, map);
    if (map.kind() == Map::Kind::brightness) {
        throw InputError(fmt::format(
            "`{}` is an enum, and {} gives only brightness; use a grid of numbers, or fill a number field",
            field.name, map_name));
    }
    const auto count = static_cast<double>(field.choices.size());
    const auto misfit = std::ranges::find_if(map.cells(), [&](double cell) {
        return !std::isnan(cell) && (cell < 0 || cell >= count || cell != std::floor(cell));
    });
    if (misfit == map.cells().end()) return;

    const std::size_t place = misfit - map.cells().begin();
    throw InputError(fmt::format("{}, row {}, column {}: `{}` is from 0 for `{}` to {} for `{}`, not {}",
                                 map_name, place / map.columns() + 1, place % map.columns() + 1, field.name,
                                 program.enum_values[field.choices.front()], count - 1,
                                 program.enum_values[field.choices.back()], number_text(*misfit)));
}

bool takes_a_map(const ir::Field& field) {
    return !field.items.exist() && !holds_ids(field);
}

std::vector<std::string> fields_for_maps(const ir::Program& program) {
    if (!program.world.has_patches) return {};
    std::vector<std::string> names;
    for (const ColumnSource& source : columns_of(program, ir::patch_table)) {
        if (takes_a_map(program[source.field])) names.push_back(program[source.field].name);
    }
    if (std::ranges::count(names, "wall") == 0) names.emplace_back("wall");
    return names;
}

// Throws InputError unless the patches have a column of that name, which can hold the map.
ColumnSource column_for_map(const ir::Program& program, const std::string& name, const Map& map) {
    if (!program.world.has_patches) {
        throw InputError(
            fmt::format("{} needs patches to fill, but this world is continuous", name_of_map(name, map)));
    }
    for (const ColumnSource& source : columns_of(program, ir::patch_table)) {
        const ir::Field& field = program[source.field];
        if (field.name != name && source.name != name) continue;
        if (!takes_a_map(field)) {
            throw InputError(fmt::format("a map fills a number, a boolean or an enum, but `{}` is {}", name,
                                         field.items.exist() ? "a list or an array" : "a reference"));
        }
        if (!field.choices.empty()) check_enum_places(program, field, map);
        return source;
    }
    refuse_unknown_field(name, map, fields_for_maps(program));
}

// The line of the map that lies under the middle of a line of patches.
std::size_t nearest_map_line(std::uint64_t line, std::uint64_t patch_lines, std::uint64_t map_lines) {
    return (2 * line + 1) * map_lines / (2 * patch_lines);
}

ir::Word word_for_cell(const ir::Field& field, Map::Kind kind, double cell) {
    if (field.type == ir::Type::number) return ir::word_of(cell);
    if (!field.choices.empty()) return field.choices[static_cast<std::size_t>(cell)];
    const bool is_true = kind == Map::Kind::brightness ? cell < 0.5 : cell != 0;
    return is_true ? 1 : 0;
}

void fill_from_map(world::World& world, ir::FieldId field, const Map& map) {
    const std::size_t columns = world.lattice.columns();
    const std::size_t rows = world.lattice.rows();
    std::vector<ir::Word> words(columns * rows);
    for (std::size_t row = 0; row < rows; ++row) {
        // Patches go from the bottom, and a map from the top.
        const std::size_t map_row = nearest_map_line(rows - 1 - row, rows, map.rows());
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t map_column = nearest_map_line(column, columns, map.columns());
            const double cell = map.cells()[map_row * map.columns() + map_column];
            const std::size_t slot = row * columns + column;
            words[slot] = std::isnan(cell) ? world.store.load(field, static_cast<std::int64_t>(slot))
                                           : word_for_cell(world.program[field], map.kind(), cell);
        }
    }
    world.store.fill(field, words);
}

}  // namespace

void Simulation::check_maps(const Model& model, const Maps& maps) {
    const auto compiled = Model::Compiled::heeding_walls(model.compiled_, maps.contains("wall"));
    for (const auto& [name, map] : maps) column_for_map(compiled->program(), name, map);
}

std::vector<std::string> Simulation::map_fields(const Model& model) {
    return fields_for_maps(model.compiled_->program());
}

void Simulation::State::apply_maps(const RunOptions& options) {
    for (const auto& [name, map] : options.maps) {
        const ColumnSource source = column_for_map(program, name, map);
        guard(ir::Section::defaults, [&] { fill_from_map(world, source.field, map); });

        const std::size_t columns = world.lattice.columns();
        const std::size_t rows = world.lattice.rows();
        if (map.columns() == columns && map.rows() == rows) continue;
        const std::string text =
            fmt::format("{} is {} by {} cells, and is stretched to the world's {} by {} patches",
                        name_of_map(name, map), map.columns(), map.rows(), columns, rows);
        if (options.note) {
            options.note(text);
        } else {
            std::fputs(("note: " + text + '\n').c_str(), stderr);
        }
    }
}

}  // namespace shoal
