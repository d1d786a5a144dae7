// All that a run changes. Every back end works on it.
#pragma once

#include <atomic>
#include <map>

#include "world/failure.hpp"
#include "world/grid_chooser.hpp"
#include "world/indexes.hpp"
#include "world/lattice.hpp"
#include "world/marked_tree.hpp"
#include "world/match_index.hpp"
#include "world/profiler.hpp"
#include "world/tracker.hpp"
#include "world/turns.hpp"
#include "world/worker.hpp"

namespace shoal::world {

class World {
public:
    World(const ir::Program& checked, int thread_count, std::size_t memory_limit,
          const std::atomic<bool>& interrupt);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // Also makes the patches.
    void set_bounds(const Vec& lows, const Vec& highs);

    // Throws a Failure unless an array can have that size.
    void set_array_size(ir::SizeId size, double value);
    [[nodiscard]] std::size_t array_size(ir::SizeId size) const {
        return store.environment()[abi::EnvironmentLayout::input(program.input_for(size))];
    }

    [[nodiscard]] Word& input(ir::InputId id) {
        return store.environment()[abi::EnvironmentLayout::input(id)];
    }
    [[nodiscard]] Word& reg(ir::Reg reg) { return store.environment()[store.layout().reg(reg)]; }
    [[nodiscard]] double output(ir::OutputId id) const {
        return ir::number_of(store.environment()[store.layout().output(id)]);
    }

    // Throws Interrupted if a stop has been asked for.
    void poll() const;

    [[nodiscard]] Vec position(ir::TableId table, std::int64_t slot) const;
    [[nodiscard]] std::string describe(ir::TableId table, std::int64_t slot) const;

    // Any one value. Several words are a vector.
    [[nodiscard]] std::string describe(ir::Type type, ir::TableId target, std::span<const Word> words) const;

    // The dead may lie from one section to the next, so call this before looking at the columns.
    void remove_dead() {
        for (const ir::TableId table : program.breeds) store.remove_dead(table);
    }

    // Call it as work on a block begins, and whenever that work changes its kind.
    void begin_work(Location block, Work work = Work::running) {
        latest_block = block;
        if (profiler) profiler->switch_to(block.line, work);
    }

    [[nodiscard]] Tracker& tracker(ir::TableId breed) { return *trackers_[breed]; }

    // A hash of the whole state, whatever order the pets are stored in. The dead must have been removed.
    [[nodiscard]] std::uint64_t digest() const;

    const ir::Program& program;
    Threads threads;
    Topology topology;
    Store store;
    ItemHeap heap;
    Lattice lattice;
    GridChooser grids;
    Indexes indexes;
    std::map<ir::FieldId, MarkedTree> marked_trees;  // by mark; each is good for the ask that built it
    std::map<ir::FieldId, MatchIndex> match_indexes;
    Turns turns;
    Worker main_worker;
    Console console;
    std::optional<Profiler> profiler;
    Location latest_block;  // what an error points to if the system refuses memory

private:
    [[nodiscard]] std::uint64_t hash_of(std::uint64_t hash, ir::FieldId field, std::int64_t slot) const;
    void update_top_level_references(ir::TableId table, std::span<const std::int32_t> new_slots);

    const std::atomic<bool>& interrupt_;
    ir::IdVector<ir::TableId, std::unique_ptr<Tracker>> trackers_;
    std::vector<ir::Reg> top_level_agents_;  // the top-level registers that hold agents
};

}  // namespace shoal::world
