// What a Simulation holds.
#pragma once

#include "shoal/simulation.hpp"
#include "sim/compiled.hpp"

namespace shoal {

struct Simulation::State {
    State(std::shared_ptr<const Model::Compiled> compiled, const RunOptions& options);

    void run(ir::Section section);

    // Nothing may be read from a run that stopped part way through a tick.
    void rethrow_failure() const {
        if (failure) std::rethrow_exception(failure);
    }

    // Call it before reading or changing the agents from outside the model.
    void settle();

    // tables.cpp. Those that look for a name throw InputError.
    [[nodiscard]] ir::TableId table_named(const std::string& name) const;
    [[nodiscard]] ir::FieldId field_named(ir::TableId table, const std::string& name) const;
    [[nodiscard]] Table read_table(ir::TableId table);
    [[nodiscard]] std::vector<ir::Word> words_of(ir::TableId table, const Column& column,
                                                 std::size_t size) const;
    void write_columns(ir::TableId table, std::span<const Column> columns);

    // checkpoint.cpp
    void restore(const Checkpoint& saved);

    std::shared_ptr<const Model::Compiled> model;
    const ir::Program& program;
    world::World world;
    std::unique_ptr<backend::Executor> executor;
    Params params;
    std::uint64_t seed;
    std::int64_t tick = 0;
    std::int64_t clicks = 0;
    std::exception_ptr failure;

private:
    void run_unguarded(ir::Section section);
    [[noreturn]] void throw_error(const world::Failure& failed, ir::Section section) const;
};

}  // namespace shoal
