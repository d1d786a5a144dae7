// Taking a run's state, and going on from it.
#include <fmt/format.h>

#include "sim/columns.hpp"
#include "sim/links.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

void require(bool holds, const std::string& fault) {
    if (!holds) throw InputError("the checkpoint is damaged: " + fault);
}

const Column& saved_column(const Table& table, const std::string& name) {
    const auto column = std::ranges::find(table.columns, name, &Column::name);
    require(column != table.columns.end(), fmt::format("`{}` have no column `{}`", table.name, name));
    return *column;
}

// The saved ones, then the preset's, and then those that are given.
Params params_to_go_on_with(const Model& model, const Checkpoint& saved, const RunOptions& options) {
    Params params = model.resolve_params(saved.params);
    const Params asked = model.resolve_params(options.params, options.preset);
    for (const Preset& preset : model.declarations().presets) {
        if (preset.name != options.preset) continue;
        for (const auto& [name, value] : preset.values) params[name] = value;
    }
    for (const auto& [name, value] : options.params) params[name] = asked.at(name);
    return params;
}

bool has_wall_patches(const Checkpoint& saved) {
    return std::ranges::any_of(saved.tables, [](const Table& table) {
        return table.name == "patches" && std::ranges::count(table.columns, "wall", &Column::name) > 0;
    });
}

}  // namespace

Checkpoint Simulation::checkpoint() {
    State& state = *state_;
    Checkpoint saved{.version = version(),
                     .source = state.model->source.text,
                     .topology = state.model->options.topology,
                     .seed = state.seed,
                     .params = state.params,
                     .tick = state.tick,
                     .clicks = state.clicks,
                     .next_id = state.world.store.next_id(),
                     .next_link_id = state.world.store.next_link_id()};
    for (int a = 0; a < state.program.dimensions(); ++a) {
        saved.bounds.low[a] = ir::number_of(state.world.input(ir::Input::min.plus(a)));
        saved.bounds.high[a] = ir::number_of(state.world.input(ir::Input::max.plus(a)));
    }
    for (const ir::TableId table : state.program.tables.ids())
        saved.tables.push_back(state.read_table(table));
    if (state.program.fixes_shapes()) saved.setup_params = state.setup_params;
    return saved;
}

void Simulation::State::restore(const Checkpoint& saved) {
    require(saved.tick >= 0 && saved.tick <= INT64_MAX / 2, "its tick is impossible");
    require(saved.next_id >= 0 && saved.next_id <= INT64_MAX / 2, "its next id is impossible");
    require(saved.next_link_id >= 0 && saved.next_link_id <= INT64_MAX / 2,
            "its next id for a link is impossible");
    require(std::ranges::equal(saved.tables, program.tables, {}, &Table::name, &ir::Table::name),
            "its tables are not the model's");
    seed = saved.seed;
    tick = saved.tick;
    clicks = saved.clicks;
    world.set_bounds(saved.bounds.low, saved.bounds.high);
    world.store.set_next_id(saved.next_id);

    // Every pet and link must have its id before any reference can be followed.
    for (const ir::TableId table : world.dynamic_tables) {
        const Table& breed = saved.tables[table.index()];
        const std::vector<ir::Word> ids =
            words_of(world, {program[table].id}, saved_column(breed, "id"), breed.size);
        const std::int64_t next_id = program[table].is_links() ? saved.next_link_id : saved.next_id;
        require(std::ranges::adjacent_find(ids, std::greater_equal()) == ids.end() &&
                    (ids.empty() || std::cmp_less(ids.back(), next_id)),
                fmt::format("the ids of `{}` are out of order", breed.name));
        if (program[table].is_links()) {
            const std::vector<world::LinkEnds> ends = ends_given(world, table, breed);
            require(rows_that_make_links(world, table, ends).size() == ends.size(),
                    fmt::format("one of `{}` repeats another, or joins a pet to itself", breed.name));
            world.network(table).add_all(ends.size(), [&](std::size_t n) { return ends[n]; }, {});
        }
        world.store.resize(table, static_cast<double>(breed.size), {});
        world.store.fill(program[table].id, ids);
    }
    for (const ir::TableId table : program.tables.ids()) {
        for (const ColumnSource& source : columns_of(program, table))
            saved_column(saved.tables[table.index()], source.name);
        write_columns(table, saved.tables[table.index()].columns);
    }
    world.store.set_next_link_id(saved.next_link_id);
}

Simulation::Simulation(std::unique_ptr<State> state) : state_(std::move(state)) {}

Simulation Simulation::resume(const Model& model, const Checkpoint& saved, const RunOptions& options) {
    if (saved.source != model.source())
        throw InputError("the checkpoint is of another model, or of another version of its text");
    if (saved.topology != model.topology())
        throw InputError("the checkpoint is of a run with another topology");
    const Params params = params_to_go_on_with(model, saved, options);

    Simulation resumed(std::make_unique<State>(
        Model::Compiled::heeding_walls(model.compiled_, has_wall_patches(saved)), options));
    State& state = *resumed.state_;
    state.declarations = model.declarations();
    try {
        if (state.program.fixes_shapes()) {
            for (const auto& [name, value] : model.resolve_params(saved.setup_params))
                state.set_param(name, value);
            state.measure_world();
        }
        for (const auto& [name, value] : params) state.set_param(name, value);
        state.restore(saved);
    } catch (const world::Failure& failure) {
        throw InputError("the checkpoint cannot be loaded: " + failure.problem.message);
    } catch (const RunError& error) {
        throw InputError("the checkpoint cannot be loaded: " + error.diagnostic().message);
    }
    return resumed;
}

}  // namespace shoal
