// What a Simulation holds.
#pragma once

#include "codegen/runner.hpp"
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

    // tables.cpp. Those that look for a name throw InputError, but for find_field(), which gives ir::none.
    [[nodiscard]] int table_named(const std::string& name) const;
    [[nodiscard]] int field_named(int table, const std::string& name) const;
    [[nodiscard]] int find_field(int table, std::string_view name) const;
    [[nodiscard]] Table read_table(int table) const;
    [[nodiscard]] std::vector<ir::Word> words_of(int table, const Column& column, std::size_t size) const;
    void write_columns(int table, std::span<const Column> columns);

    // checkpoint.cpp
    void restore(const Checkpoint& saved);

    std::shared_ptr<const Model::Compiled> model;
    const ir::Program& program;
    world::World world;
    std::optional<codegen::Runner> runner;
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
