#include "runner/launcher.hpp"

#include <atomic>

#include "ir/cost.hpp"

namespace shoal::runner {

Launcher::Launcher(Runner& runner, const plan::Plan& plan, world::World& world)
    : runner_(runner),
      plan_(plan),
      world_(world),
      threads_(world.threads.count()),
      cell_indexes_(world.program.grids.size()) {}

void Launcher::launch(const ir::Inst& ask, const SectionCode& section, ir::Word key, ir::Word* totals) {
    const plan::Stage& stage = plan_.stages[ask.stage];
    world_.latest_block = ask.where;
    for (const ir::TableId table : stage.buried) world_.store.remove_dead(table);
    std::size_t askers = 0;
    for (const ir::KernelId kernel : stage.kernels) askers += world_.store.size(plan_.kernels[kernel].table);
    if (askers > 0) {
        ready_indexes(ask, stage);
        divide(stage.preparations);
        if (!tasks_.empty() && !run_tasks(section, {}))
            throw Interrupted();  // they have no other way to fail
        for (const ir::FieldId mark : stage.marked_trees)
            world_.marked_trees[mark].build(world_, mark, askers);
    }
    const Outcomes& outcomes = outcomes_of(ask);
    divide(stage.kernels);
    if (!run_tasks(section, outcomes.reductions)) throw_first_failure(ask, key);
    finish(stage, outcomes, totals);
}

const Launcher::Outcomes& Launcher::outcomes_of(const ir::Inst& ask) {
    const auto [entry, is_new] = outcomes_.try_emplace(ask.stage);
    if (is_new) entry->second = {world::reductions_of(ask), world::deferrals_of(ask)};
    return entry->second;
}

void Launcher::ready_indexes(const ir::Inst& ask, const plan::Stage& stage) {
    world::Indexes& indexes = world_.indexes;
    for (const auto& [table, grid] : stage.sorted_by) {
        const space::CellIndex& index = indexes.sort_pets(table, world_.grids.choose(grid, ask, 0));
        if (world_.program[grid].table == table) cell_indexes_[grid] = &index;
    }
    for (const ir::GridId grid : stage.radius_grids) {
        const bool is_sorted_by = stage.sorted_by.at(world_.program[grid].table) == grid;
        if (!is_sorted_by) cell_indexes_[grid] = &indexes.index_pets(grid, world_.grids.choose(grid, ask, 0));
        world_.store.environment()[world_.store.layout().index(grid)] =
            reinterpret_cast<ir::Word>(&cell_indexes_[grid]->view());
    }
    for (const ir::FieldId field : stage.matched) world_.match_indexes[field].drop();
    for (const ir::TableId table : stage.trees) indexes.build_tree(table);
    for (const ir::TableId table : stage.uses_patches) {
        if (!stage.sorted_by.contains(table)) indexes.keep_near_patches(table);
    }
    for (const ir::TableId table : stage.scanned) indexes.publish_id_order(table);
}

// A task is long enough to be worth handing to a thread, so a small world is one task and wakes none.
void Launcher::divide(const std::vector<ir::KernelId>& kernels) {
    constexpr std::int64_t widest_vector = 64;
    tasks_.clear();
    for (const ir::KernelId id : kernels) {
        const plan::Kernel& kernel = plan_.kernels[id];
        for (const ir::FieldId field : kernel.buffered) world_.store.spare(field);
        const auto size = static_cast<std::int64_t>(world_.store.size(kernel.table));
        const std::int64_t vectors = ir::agents_per_task(kernel.cost) / widest_vector + 1;
        const auto grain = static_cast<std::int64_t>(task_size(vectors * widest_vector));
        for (std::int64_t begin = 0; begin < size; begin += grain)
            tasks_.push_back({id, begin, std::min(size, begin + grain)});
    }
}

std::span<std::unique_ptr<KernelThread>> Launcher::busy_threads() {
    return std::span(threads_).first(tasks_.size() > 1 ? threads_.size() : 1);
}

bool Launcher::run_tasks(const SectionCode& section, const std::vector<ir::Reduction>& reductions) {
    for (std::unique_ptr<KernelThread>& thread : busy_threads()) {
        if (!thread) thread = std::make_unique<KernelThread>(runner_, plan_, world_);
        thread->begin_stage(section, reductions);
    }
    std::atomic<bool> failed = false;
    world_.threads.parallel_for(tasks_.size(), [&](std::size_t task, int thread) {
        if (!failed.load(std::memory_order_relaxed) && !threads_[thread]->run(tasks_[task])) failed = true;
    });
    return !failed;
}

void Launcher::finish(const plan::Stage& stage, const Outcomes& outcomes, ir::Word* totals) {
    for (const ir::KernelId kernel : stage.kernels) {
        for (const ir::FieldId field : plan_.kernels[kernel].buffered) world_.store.use_spare(field);
    }
    for (const ir::TableId table : stage.dying) world_.store.recount_deaths(table);
    for (const ir::TableId table : stage.moved) world_.store.touch(table);
    if (!outcomes.deferrals.empty() || !stage.moved.empty()) {
        std::vector<world::Worker*> workers;
        for (const auto& thread : busy_threads()) workers.push_back(&thread->worker());
        world_.commit(outcomes.deferrals, workers);
    }
    for (std::size_t n = 0; n < outcomes.reductions.size(); ++n) {
        world::Total& total = threads_.front()->total(n);
        for (const auto& thread : busy_threads().subspan(1)) total.add(thread->total(n));
        totals[n] = ir::word_of(total.value());
    }
}

// Which failure a thread met first is chance. The agents that have not finished are run again one by one,
// in the order that the language gives them, and the first to fail then is the one to report.
void Launcher::throw_first_failure(const ir::Inst& ask, ir::Word key) {
    world_.poll();
    std::exception_ptr any_failure;
    for (const auto& thread : busy_threads()) {
        if (const std::exception_ptr failure = thread->take_failure()) any_failure = failure;
    }
    std::map<ir::TableId, std::pair<ir::KernelId, std::vector<bool>>> unfinished;
    for (const Task& task : tasks_) {
        auto& [kernel, slots] = unfinished[plan_.kernels[task.kernel].table];
        kernel = task.kernel;
        slots.resize(task.end);
        std::fill(slots.begin() + task.begin, slots.end(), true);
    }
    std::vector<abi::Turn> turns;
    world_.order_turns(ask, key, turns);
    for (const auto [slot, table] : turns) {
        const auto& [kernel, slots] = unfinished.at(ir::TableId(table));
        Task alone{kernel, slot, slot + 1};
        if (!slots[slot] || threads_.front()->run(alone)) continue;
        world_.poll();
        std::rethrow_exception(threads_.front()->take_failure());
    }
    std::rethrow_exception(any_failure);
}

}  // namespace shoal::runner
