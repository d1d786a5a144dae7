// Runs machine code on a world: readies the indexes for each stage, and shares kernels among threads.
#pragma once

#include "codegen/machine_code.hpp"
#include "world/tally.hpp"

namespace shoal::codegen {

class Runner {
public:
    Runner(const MachineCode& code, world::World& world);

    // Throws world::Failure or Interrupted.
    void run(ir::Section section);

    // For machine code: a stage that runs one agent at a time lies between enter() and leave().
    void enter(const plan::Stage& stage, Word argument);
    void leave(const plan::Stage& stage);
    void launch(const plan::Stage& stage, Word key);
    [[nodiscard]] const space::CellIndex& cell_index(std::int64_t grid) const { return *cell_indexes_[grid]; }

private:
    struct alignas(64) Thread {
        Context context;
        std::unique_ptr<world::Worker> own_worker;
        std::vector<Word> memo;
        std::vector<double> given;
        std::vector<space::Runs> runs;
        std::vector<space::Gathered> gathered;
        std::vector<world::Total> totals;
        std::exception_ptr failure;
    };

    struct Task {
        const plan::Kernel* kernel;
        std::int64_t begin;  // moves up as agents finish
        std::int64_t end;
    };

    // What an ask's kernels give and put off.
    struct Outcomes {
        std::vector<ir::Tally> tallies;
        std::vector<const ir::Inst*> deferrals;
    };

    void ready(Thread& thread, world::Worker& worker);
    void ready_indexes(const plan::Stage& stage);
    void plant_marked_trees(const plan::Stage& stage);
    void divide(const std::vector<plan::Kernel>& kernels);
    std::span<Thread> busy_threads();
    bool run_tasks(const Outcomes& outcomes);
    bool run_task(Task& task, Thread& thread, const Outcomes& outcomes);
    bool run_kernel(Task& task, Context& context);
    void finish(const plan::Stage& stage, const Outcomes& outcomes, std::span<Thread> threads);
    [[noreturn]] void throw_first_failure(const plan::Stage& stage, Word key);

    const MachineCode& code_;
    const SectionCode* section_ = nullptr;
    world::World& world_;
    Thread main_;
    std::vector<Thread> threads_;
    std::vector<Task> tasks_;
    std::vector<world::Turn> turns_;
    std::vector<const space::CellIndex*> cell_indexes_;
    std::map<const plan::Stage*, Outcomes> outcomes_;
};

}  // namespace shoal::codegen
