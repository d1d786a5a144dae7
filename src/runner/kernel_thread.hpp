// One thread's share of a parallel stage.
#pragma once

#include "runner/thread_state.hpp"

namespace shoal::runner {

// Some agents of one kernel.
struct Task {
    ir::KernelId kernel;
    std::int64_t begin;  // moves up as agents finish
    std::int64_t end;
};

class KernelThread {
public:
    KernelThread(Runner& runner, const plan::Plan& plan, world::World& world)
        : plan_(plan), world_(world), worker_(world, world.program), state_(runner, worker_, plan) {}

    void begin_stage(const SectionCode& section, const std::vector<ir::Reduction>& reductions);

    // Returns false if it has failed or was interrupted.
    bool run(Task& task);

    [[nodiscard]] world::Worker& worker() { return worker_; }
    [[nodiscard]] world::Total& total(std::size_t n) { return totals_[n]; }
    std::exception_ptr take_failure() { return std::exchange(state_.failure, nullptr); }

private:
    bool run_batch(Task& batch);
    bool run_rows(Task& task, abi::Function edges, abi::Function interior);
    bool run_to(Task& task, abi::Function function, std::int64_t end);
    bool run_kernel(Task& task);

    const plan::Plan& plan_;
    world::World& world_;
    world::Worker worker_;
    ThreadState state_;
    const SectionCode* section_ = nullptr;
    std::vector<world::Total> totals_;
    std::vector<double> contributions_;
};

}  // namespace shoal::runner
