// Agents as tables: reading them out, and writing them back.
#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

using world::World;

Column empty_column(const ir::Program& program, ir::FieldId field) {
    const ir::Field& about = program[field];
    Column column{.name = about.name};
    if (about.type == ir::Type::boolean) column.type = Column::Type::boolean;
    if (about.type == ir::Type::byte) column.type = Column::Type::choice;
    if (about.type == ir::Type::integer) column.type = Column::Type::id;
    for (const int choice : about.choices) column.choices.push_back(program.enum_values[choice]);
    return column;
}

Scratch<std::uint32_t> id_order(const World& world, ir::TableId table) {
    Scratch<std::uint32_t> order;
    world.store.find_id_order(table, order);
    return order;
}

std::vector<double> values_of(const World& world, ir::FieldId field, const Scratch<std::uint32_t>& order) {
    const ir::Field& about = world.program[field];
    std::vector<double> values(order.size());
    std::ranges::transform(order, values.begin(), [&](std::uint32_t slot) {
        const auto word = static_cast<std::int64_t>(world.store.load(field, slot));
        if (about.type == ir::Type::number) return ir::number_of(word);
        if (about.type == ir::Type::byte)
            return static_cast<double>(std::ranges::find(about.choices, word) - about.choices.begin());
        return static_cast<double>(
            about.target.exists() && word != ir::nobody ? world.store.id(about.target, word) : word);
    });
    return values;
}

// The word that stands for a value of a field, if the field can hold it. Pets must be in id order.
std::optional<ir::Word> word_for(const World& world, const ir::Field& field, double value) {
    if (field.type == ir::Type::number)
        return std::isnan(value) ? std::nullopt : std::optional(ir::word_of(value));
    if (field.target.exists() && value == ir::nobody) return ir::nobody;
    if (value < 0 || value > 0x1p53 || value != std::floor(value)) return std::nullopt;
    const auto whole = static_cast<std::size_t>(value);
    const auto if_below = [&](std::size_t end) { return whole < end ? std::optional(whole) : std::nullopt; };
    if (field.type == ir::Type::boolean) return if_below(2);
    if (field.type == ir::Type::byte)
        return if_below(field.choices.size()) ? std::optional(field.choices[whole]) : std::nullopt;
    if (!field.target.exists()) return whole;
    if (field.target == ir::patch_table) return if_below(world.store.size(field.target));
    const std::span ids(world.store.column<std::uint64_t>(world.program[field.target].id),
                        world.store.size(field.target));
    const auto found = std::ranges::lower_bound(ids, whole);
    return found != ids.end() && *found == whole ? std::optional(found - ids.begin()) : std::nullopt;
}

// As the model's own writes do: positions obey the edges, and headings lie within a turn.
void apply_edges(World& world, ir::TableId table) {
    const ir::Table& breed = world.program[table];
    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(table)); ++slot) {
        const Vec placed = world.topology.place(world.position(table, slot)).position;
        for (int a = 0; a < world.topology.dimensions; ++a)
            world.store.column<double>(breed.position.plus(a))[slot] = placed[a];
        if (double& heading = world.store.column<double>(breed.heading)[slot];
            heading < 0 || heading >= 360) {
            heading = std::fmod(std::fmod(heading, 360) + 360, 360);
        }
    }
    world.store.touch(table);
}

}  // namespace

ir::TableId Simulation::State::table_named(const std::string& name) const {
    std::vector<std::string> names;
    for (const ir::TableId table : program.tables.ids() | std::views::reverse) {
        if (table == ir::patch_table && !program.world.has_patches) continue;
        if (program[table].name == name) return table;
        names.push_back(program[table].name);
    }
    throw InputError(fmt::format("the model has no `{}`; {}", name, suggest_or_list(name, names)));
}

ir::FieldId Simulation::State::field_named(ir::TableId table, const std::string& name) const {
    std::vector<std::string> names;
    for (const ir::FieldId field : program[table].fields) {
        if (program[field].scratch) continue;
        if (program[field].name == name) return field;
        names.push_back(program[field].name);
    }
    throw InputError(
        fmt::format("`{}` have no column `{}`; {}", program[table].name, name, suggest_or_list(name, names)));
}

Table Simulation::State::read_table(ir::TableId table) {
    settle();
    const Scratch<std::uint32_t> order = id_order(world, table);
    Table read{program[table].name, order.size()};
    for (const ir::FieldId field : program[table].fields) {
        if (program[field].scratch) continue;
        read.columns.emplace_back(empty_column(program, field)).values = values_of(world, field, order);
    }
    return read;
}

std::vector<ir::Word> Simulation::State::words_of(ir::TableId table, const Column& column,
                                                  std::size_t size) const {
    const ir::FieldId field = field_named(table, column.name);
    const ir::Table& about = program[table];
    if (column.values.size() != size) {
        throw InputError(
            fmt::format("`{}` has {} values for {} {}", column.name, column.values.size(), size, about.name));
    }
    const bool must_be_finite =
        about.is_mobile() && (field == about.heading ||
                              (field >= about.position && field < about.position.plus(program.dimensions())));
    std::vector<ir::Word> words;
    words.reserve(size);
    for (const double value : column.values) {
        const std::optional<ir::Word> word = word_for(world, program[field], value);
        if (!word || (must_be_finite && std::isinf(value))) {
            throw InputError(fmt::format("the `{}` of {} cannot be {}, as it is in row {}", column.name,
                                         about.name, number_text(value), words.size()));
        }
        words.push_back(*word);
    }
    return words;
}

void Simulation::State::write_columns(ir::TableId table, std::span<const Column> columns) {
    for (const ir::TableId breed : program.breeds) world.store.put_in_id_order(breed);
    // All are checked before any is written.
    std::vector<std::vector<ir::Word>> words;
    words.reserve(columns.size());
    for (const Column& column : columns) words.push_back(words_of(table, column, world.store.size(table)));
    for (std::size_t n = 0; n < columns.size(); ++n)
        world.store.fill(field_named(table, columns[n].name), words[n]);
    if (program[table].is_mobile()) apply_edges(world, table);
}

std::vector<double> Simulation::field(const std::string& breed, const std::string& name) {
    state_->settle();
    const ir::TableId table = state_->table_named(breed);
    return values_of(state_->world, state_->field_named(table, name), id_order(state_->world, table));
}

Table Simulation::table(const std::string& name) {
    return state_->read_table(state_->table_named(name));
}

std::array<std::size_t, 2> Simulation::patch_grid() const {
    if (!state_->program.world.has_patches) return {};
    const world::Lattice& lattice = state_->world.lattice;
    return {static_cast<std::size_t>(lattice.columns()), static_cast<std::size_t>(lattice.rows())};
}

void Simulation::set_fields(const Table& given) {
    state_->settle();
    const ir::TableId table = state_->table_named(given.name);
    if (state_->program[table].id.exists() && std::ranges::count(given.columns, "id", &Column::name) > 0) {
        throw InputError("`id` can be read, but not changed");
    }
    state_->write_columns(table, given.columns);
}

void Simulation::replace_pets(const Table& given) {
    state_->settle();
    World& world = state_->world;
    const ir::TableId table = state_->table_named(given.name);
    if (!world.program[table].is_breed()) throw InputError(fmt::format("`{}` is not a breed", given.name));
    for (const Column& column : given.columns) {
        if (world.program.fields[state_->field_named(table, column.name)].type == ir::Type::integer) {
            throw InputError(fmt::format("new pets cannot be given their `{}`", column.name));
        }
        std::ignore = state_->words_of(table, column, given.size);
    }
    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(table)); ++slot)
        world.store.kill(table, slot);
    world.remove_dead();
    world.input(ir::Input::newcomers_table) = ir::word_of(table.index());
    world.input(ir::Input::newcomers_count) = ir::word_of(static_cast<double>(given.size));
    state_->run(ir::Section::newcomers);
    state_->write_columns(table, given.columns);
}

}  // namespace shoal
