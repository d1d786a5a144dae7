// What a Simulation holds.
#pragma once

#include "shoal/simulation.hpp"
#include "sim/compiled.hpp"

namespace shoal {

struct Simulation::State {
    State(std::shared_ptr<const Model::Compiled> compiled, const RunOptions& options);

    void run(ir::Section section);
    // Runs some work, and reports its failure as that section's.
    void guard(ir::Section section, const std::function<void()>& work);

    void set_param(const std::string& name, const ParamValue& value);

    // These two come first. One runs the world section with the present params, and fixes the sizes of
    // arrays. The other gives the world the bounds that this has found, and so its patches.
    void measure_world();
    void build_world();

    // Nothing may be read from a run that stopped part way through a tick.
    void rethrow_failure() const {
        if (failure) std::rethrow_exception(failure);
    }

    // Call it before reading or changing the agents from outside the model.
    void settle();

    // tables.cpp. Those that look for a name throw InputError.
    [[nodiscard]] ir::TableId table_named(const std::string& name) const;
    [[nodiscard]] Table read_table(ir::TableId table);
    // Throws InputError unless it is a breed of pets.
    [[nodiscard]] ir::TableId breed_named(const std::string& name) const;
    // The first removes the pets at the slots that it is asked about. The second adds some with defaults.
    void remove_pets(ir::TableId breed, const std::function<bool(std::int64_t slot)>& goes);
    void add_newcomers(ir::TableId breed, std::size_t count);
    // It leaves fixed columns as they are.
    void write_columns(ir::TableId table, std::span<const Column> columns);

    // mapped_fields.cpp
    void apply_maps(const RunOptions& options);

    // play.cpp. The ids are in ascending order.
    void keep_and_add(ir::TableId breed, std::span<const ir::Word> ids);

    // checkpoint.cpp
    void restore(const Checkpoint& saved);

    std::shared_ptr<const Model::Compiled> model;
    const ir::Program& program;
    world::World world;
    std::unique_ptr<backend::Executor> executor;
    Params params;
    Params setup_params;
    Declarations declarations;  // as Simulation::declarations() gives them
    std::uint64_t seed;
    std::int64_t tick = 0;
    std::int64_t clicks = 0;  // and presses. Each draws afresh, because its draws hash this count
    std::exception_ptr failure;

private:
    void run_unguarded(ir::Section section);
    void list_monitors();
    [[noreturn]] void throw_error(const world::Failure& failed, ir::Section section) const;
};

// From 0 to 360, by the world's own way of measuring angles.
double heading_in(const ir::World& world, const Vec& way);

}  // namespace shoal
