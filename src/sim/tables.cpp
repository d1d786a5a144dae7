// Agents as tables: reading them out, and writing them back.
#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "sim/columns.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

using world::World;

Scratch<std::uint32_t> id_order(const World& world, ir::TableId table) {
    Scratch<std::uint32_t> order;
    world.store.find_id_order(table, order);
    return order;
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

ir::TableId Simulation::State::breed_named(const std::string& name) const {
    const ir::TableId table = table_named(name);
    if (!program[table].is_breed())
        throw InputError(
            fmt::format("`{}` is not a breed{}", name, program[table].is_links() ? " of pets" : ""));
    return table;
}

void Simulation::State::remove_pets(ir::TableId breed, const std::function<bool(std::int64_t)>& goes) {
    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(breed)); ++slot) {
        if (goes(slot)) world.store.kill(breed, slot);
    }
    for (const ir::TableId links : program.link_breeds) world.network(links).remove_links_of_the_dead();
    world.remove_dead();
}

void Simulation::State::add_newcomers(ir::TableId breed, std::size_t count) {
    world.input(ir::Input::newcomers_table) = ir::word_of(breed.index());
    world.input(ir::Input::newcomers_count) = ir::word_of(static_cast<double>(count));
    run(ir::Section::newcomers);
}

Table Simulation::State::read_table(ir::TableId table) {
    settle();
    const Scratch<std::uint32_t> order = id_order(world, table);
    Table read{program[table].name, order.size()};
    for (const ColumnSource& source : columns_of(program, table))
        read.columns.push_back(read_column(world, source, order));
    return read;
}

void Simulation::State::write_columns(ir::TableId table, std::span<const Column> columns) {
    for (const ir::TableId breed : program.breeds) world.store.put_in_id_order(breed);

    // All are checked before any is written.
    std::vector<std::vector<ir::Word>> words;
    words.reserve(columns.size());
    for (const Column& column : columns) {
        const ColumnSource source = column_named(world, table, column.name);
        words.push_back(is_fixed(program, source.field)
                            ? std::vector<ir::Word>()
                            : words_of(world, source, column, world.store.size(table)));
    }
    check_axes(world, table, columns);
    guard(ir::Section::newcomers, [&] {
        world.heap.collect_if_due();
        for (std::size_t n = 0; n < columns.size(); ++n)
            write_column(world, column_named(world, table, columns[n].name), columns[n], words[n]);
    });
    if (program[table].is_mobile()) apply_edges(world, table);
}

std::vector<double> Simulation::field(const std::string& breed, const std::string& name) {
    state_->settle();
    const World& world = state_->world;
    const ir::TableId table = state_->table_named(breed);
    return read_column(world, column_named(world, table, name), id_order(world, table)).values;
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
    for (const Column& column : given.columns) {
        if (is_fixed(state_->program, column_named(state_->world, table, column.name).field))
            throw InputError(
                fmt::format("the `{}` of {} can be read, but not changed", column.name, given.name));
    }
    state_->write_columns(table, given.columns);
}

void Simulation::replace_pets(const Table& given) {
    state_->settle();
    const World& world = state_->world;
    const ir::TableId table = state_->breed_named(given.name);
    for (const Column& column : given.columns) {
        const ColumnSource source = column_named(world, table, column.name);
        if (holds_ids(world.program[source.field]))
            throw InputError(fmt::format("new pets cannot be given their `{}`", column.name));
        std::ignore = words_of(world, source, column, given.size);
    }
    check_axes(world, table, given.columns);

    state_->remove_pets(table, [](std::int64_t) { return true; });
    state_->add_newcomers(table, given.size);
    state_->write_columns(table, given.columns);
}

}  // namespace shoal
