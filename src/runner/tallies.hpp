// Decides whether a stage is better served by tallies than by an index, and keeps them from one run of the
// stage to the next where it can. No result depends on either.
#pragma once

#include "plan/plan.hpp"
#include "runner/thread_state.hpp"
#include "world/world.hpp"

namespace shoal::runner {

class TallyChooser {
public:
    TallyChooser(const world::World& world, ThreadState& thread)
        : world_(world), thread_(thread), generations_(world.program.grids.size()) {}

    // If it chooses tallies that are still right, it gives the thread their handles. Otherwise generated code
    // fills them.
    bool choose(const plan::Tallies& tallies, ir::GridId grid, double askers);

    // Call it for the chosen grids once the stage is ready to run.
    void note_start(ir::GridId grid);

private:
    [[nodiscard]] bool are_worth_filling(const plan::Tallies& tallies, ir::GridId grid, double askers) const;

    const world::World& world_;
    ThreadState& thread_;
    ir::IdVector<ir::GridId, std::uint64_t> generations_;  // of the breed, when its tallies were last right
};

}  // namespace shoal::runner
