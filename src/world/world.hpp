// All that a run changes. Every back end works on it.
#pragma once

#include <atomic>
#include <map>

#include "space/wall_shapes.hpp"
#include "world/failure.hpp"
#include "world/grid_chooser.hpp"
#include "world/indexes.hpp"
#include "world/lattice.hpp"
#include "world/marked_tree.hpp"
#include "world/match_index.hpp"
#include "world/network.hpp"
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

    // Also makes the patches and the zones, and fits the walls to the seams.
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
        for (const ir::TableId table : dynamic_tables) store.remove_dead(table);
    }

    // For a pet or a link, in a stage that runs one agent at a time.
    void kill(ir::TableId table, std::int64_t slot);

    // Call it as work on a block begins, and whenever that work changes its kind.
    void begin_work(Location block, Work work = Work::running) {
        latest_block = block;
        if (profiler) profiler->switch_to(block.line, work);
    }

    [[nodiscard]] Tracker& tracker(ir::TableId breed) { return *trackers_[breed]; }
    [[nodiscard]] Network& network(ir::TableId links) { return *networks_[links]; }
    Adjacency& adjacency(ir::AdjacencyId id) { return network(program[id].links).adjacency(id); }

    // Null, if the model has no use for wall patches.
    [[nodiscard]] const std::uint8_t* wall_patches() const {
        return program.world.wall.exists() ? store.column<std::uint8_t>(program.world.wall) : nullptr;
    }

    // A hash of the whole state, whatever order the pets are stored in. The dead must have been removed.
    [[nodiscard]] std::uint64_t digest() const;

    const ir::Program& program;
    const std::vector<ir::TableId> dynamic_tables;
    Threads threads;
    Topology topology;
    Store store;
    ItemHeap heap;
    Lattice lattice;
    space::WallShapes wall_shapes;
    GridChooser grids;
    Indexes indexes;
    std::map<ir::FieldId, MarkedTree> marked_trees;  // by mark; each is good for the ask that built it
    std::map<ir::FieldId, MatchIndex> match_indexes;
    std::map<ir::TableId, std::shared_ptr<VoronoiSites>> voronoi_sites;
    Turns turns;
    Worker main_worker;
    Console console;
    std::optional<Profiler> profiler;
    Location latest_block;  // what an error points to if the system refuses memory

private:
    [[nodiscard]] std::uint64_t hash_of(std::uint64_t hash, ir::FieldId field, std::int64_t slot) const;
    void on_reorder(ir::TableId table, std::span<const std::int32_t> new_slots);
    void update_top_level_references(ir::TableId table, std::span<const std::int32_t> new_slots);

    const std::atomic<bool>& interrupt_;
    ir::IdVector<ir::TableId, std::unique_ptr<Tracker>> trackers_;
    ir::IdVector<ir::TableId, std::unique_ptr<Network>> networks_;
    std::vector<ir::Reg> top_level_agents_;  // the top-level registers that hold agents
};

}  // namespace shoal::world
