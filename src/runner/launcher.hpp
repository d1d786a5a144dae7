// The stages that run on threads and lanes: readies their indexes, and shares their kernels among threads.
#pragma once

#include "runner/kernel_thread.hpp"

namespace shoal::runner {

class Launcher {
public:
    Launcher(Runner& runner, const plan::Plan& plan, world::World& world);

    void launch(const ir::Inst& ask, const SectionCode& section, const ir::Word* args, ir::Word* totals);

    // While a stage runs.
    [[nodiscard]] const space::CellIndex& cell_index(ir::GridId grid) const { return *cell_indexes_[grid]; }

private:
    // What an ask's kernels leave for its end.
    struct Outcomes {
        std::vector<ir::Reduction> reductions;
        std::vector<const ir::Inst*> deferrals;
    };

    const Outcomes& outcomes_of(const ir::Inst& ask);
    void remove_dead(const plan::Stage& stage);
    void ready_indexes(const ir::Inst& ask, const plan::Stage& stage);
    void divide(const std::vector<ir::KernelId>& kernels, std::int64_t first_slot = 0);
    std::span<std::unique_ptr<KernelThread>> busy_threads();
    std::vector<world::WaitingLines*> waiting_lines();
    bool run_tasks(const SectionCode& section, const std::vector<ir::Reduction>& reductions);
    void finish(const ir::Inst& ask, const Outcomes& outcomes, ir::Word* totals);
    [[noreturn]] void throw_first_failure(const ir::Inst& ask, ir::Word key);

    Runner& runner_;
    const plan::Plan& plan_;
    world::World& world_;
    std::vector<std::unique_ptr<KernelThread>> threads_;  // each is made when it first has work
    std::vector<Task> tasks_;
    ir::IdVector<ir::GridId, const space::CellIndex*> cell_indexes_;
    std::map<ir::StageId, Outcomes> outcomes_;
};

}  // namespace shoal::runner
