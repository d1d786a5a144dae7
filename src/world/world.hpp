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
#include "world/tracker.hpp"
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

    // The dead may lie from one section to the next, so call this before looking at the columns.
    void remove_dead() {
        for (const ir::TableId table : program.breeds) store.remove_dead(table);
    }

    [[nodiscard]] Tracker& tracker(ir::TableId breed) { return *trackers_[breed]; }

    // The members of an ask, in the order in which they take their turns. In a simultaneous ask only errors
    // can tell the order, which is pets by id, and then patches.
    void order_turns(const ir::Inst& ask, Word key, std::vector<abi::Turn>& turns) const;

    // Applies the additions and births that the workers of a simultaneous ask have deferred.
    void commit(const std::vector<const ir::Inst*>& deferrals, std::span<Worker* const> workers);

    std::int64_t add_pet(const ir::Inst& spawn, std::int64_t id, const Word* values);

    // A hash of the whole state, whatever order the pets are stored in. The dead must have been removed.
    [[nodiscard]] std::uint64_t digest() const;

    const ir::Program& program;
    Threads threads;
    Topology topology;
    Store store;
    Lattice lattice;
    GridChooser grids;
    Indexes indexes;
    std::map<ir::FieldId, MarkedTree> marked_trees;  // by mark; each is good for the ask that built it
    std::map<ir::FieldId, MatchIndex> match_indexes;
    Worker main_worker;
    Location latest_block;  // what an error points to if the system refuses memory

private:
    void update_top_level_references(ir::TableId table, std::span<const std::int32_t> new_slots);
    void apply_additions(const ir::Inst& deferral, std::span<Worker* const> workers);

    const std::atomic<bool>& interrupt_;
    ir::IdVector<ir::TableId, std::unique_ptr<Tracker>> trackers_;
    std::vector<ir::Reg> top_level_agents_;  // the top-level registers that hold agents
};

// An ask's deferred additions, in the order in which they are applied.
std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask);

}  // namespace shoal::world
