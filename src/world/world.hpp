// All that a run changes. Both back ends work on it.
#pragma once

#include <atomic>
#include <map>

#include "world/failure.hpp"
#include "world/indexes.hpp"
#include "world/lattice.hpp"
#include "world/marked_tree.hpp"
#include "world/worker.hpp"

namespace shoal::world {

// One agent's turn in a shuffled block.
struct Turn {
    std::int32_t slot;
    std::int32_t table;
};

class World {
public:
    World(const ir::Program& checked, int thread_count, std::size_t memory_limit,
          const std::atomic<bool>& interrupt);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // Also makes the patches.
    void set_bounds(const Vec& lows, const Vec& highs);

    [[nodiscard]] Word& input(int index) { return store.board()[index]; }
    [[nodiscard]] Word& reg(ir::Reg reg) { return store.board()[store.layout().registers + reg.index]; }
    [[nodiscard]] double output(int index) const {
        return ir::number_of(store.board()[store.layout().outputs + index]);
    }

    // Throws Interrupted if a stop has been asked for.
    void poll() const;

    [[nodiscard]] Vec position(int table, std::int64_t slot) const;
    [[nodiscard]] std::string describe(int table, std::int64_t slot) const;

    // Every region and ask starts with this.
    void bury_the_dead();

    // The members of an ask, in the order in which they take their turns. In a simultaneous ask only errors
    // can tell the order, which is pets by id, and then patches.
    void draw_turns(const ir::Inst& ask, Word key, std::vector<Turn>& turns) const;

    // Lands the additions and births that the workers of a simultaneous ask have put off.
    void commit(const std::vector<const ir::Inst*>& deferrals, std::span<Worker* const> workers);

    std::int64_t add_pet(const ir::Inst& spawn, std::int64_t id, const Word* values);

    // A hash of the whole state, whatever order the pets are stored in. The dead must be buried.
    [[nodiscard]] std::uint64_t digest() const;

    const ir::Program& program;
    Threads threads;
    Topology topology;
    Store store;
    Lattice lattice;
    Indexes indexes;
    std::map<int, MarkedTree> marked_trees;  // by mark; each is good for the ask that planted it
    Worker main_worker;
    Location latest_block;  // the place to report if the system refuses memory, which any step may ask for

private:
    void follow_reorder(int table, std::span<const std::int32_t> new_slots);
    void land(const ir::Inst& deferral, std::span<Worker* const> workers);

    const std::atomic<bool>& interrupt_;
};

// An ask's deferred additions, in the order in which they land.
std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask);

// Runs an operation that has no more than a plain form, for one agent. Throws a Failure.
using Service = void (*)(Worker& worker, const ir::Inst& inst, const Word* args, Word* results);

// Null for the operations that each back end does for itself.
Service service_for(ir::Op op);

// Pushes the pets or patches nearest to a point. See `closest` in ops.def.
void push_closest(Worker& worker, const ir::Inst& inst, const Word* args, Word* results);

}  // namespace shoal::world
