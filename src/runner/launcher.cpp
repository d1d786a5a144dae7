#include "runner/launcher.hpp"

#include "world/commit.hpp"

#include <atomic>

#include "ir/cost.hpp"
#include "world/voronoi.hpp"

namespace shoal::runner {

Launcher::Launcher(Runner& runner, const plan::Plan& plan, world::World& world)
    : runner_(runner),
      plan_(plan),
      world_(world),
      threads_(world.threads.count()),
      cell_indexes_(world.program.grids.size()) {}

void Launcher::launch(const ir::Inst& ask, const SectionCode& section, const ir::Word* args,
                      ir::Word* totals) {
    const plan::Stage& stage = plan_.stages[ask.stage];
    world_.begin_work(ask.where, Work::sorting);
    remove_dead(stage);
    world_.heap.collect_if_due();
    std::int64_t first_slot = 0;
    if (ask.op == ir::Op::ask_newborns) {
        world_.begin_work(ask.where);
        first_slot = static_cast<std::int64_t>(world_.store.size(ask.table));
        const auto count = static_cast<std::size_t>(ir::number_of(args[1]));
        world_.store.add_blank_pets(ask.table, static_cast<std::int64_t>(args[0]), count, ask.where);
    }

    std::size_t askers = 0;
    for (const ir::KernelId kernel : stage.kernels)
        askers += world_.store.population(plan_.kernels[kernel].table);
    if (askers > 0) {
        ready_indexes(ask, stage);
        world_.begin_work(ask.where);
        divide(stage.preparations);
        if (!tasks_.empty() && !run_tasks(section, {}))
            throw Interrupted();  // they have no other way to fail
        for (const ir::FieldId mark : stage.marked_trees)
            world_.marked_trees[mark].build(world_, mark, askers);
    }
    const Outcomes& outcomes = outcomes_of(ask);
    divide(stage.kernels, first_slot);
    if (!run_tasks(section, outcomes.reductions)) throw_first_failure(ask, args[0]);
    if (stage.shows) world_.console.add_in_order(waiting_lines());
    finish(ask, outcomes, totals);
}

// Sorting a breed leaves its dead out, which spares moving its rows twice.
void Launcher::remove_dead(const plan::Stage& stage) {
    const auto has_askers = [&](ir::KernelId kernel) {
        return world_.store.population(plan_.kernels[kernel].table) > 0;
    };
    const bool will_sort = std::ranges::any_of(stage.kernels, has_askers);
    for (const ir::TableId table : stage.buried) {
        if (!will_sort || !stage.sorted_by.contains(table)) world_.store.remove_dead(table);
    }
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
            abi::word_for(&cell_indexes_[grid]->view());
    }
    for (const ir::FieldId field : stage.matched) world_.match_indexes[field].drop();
    for (const ir::TableId table : stage.trees) indexes.build_tree(table);
    for (const ir::TableId table : stage.uses_patches) {
        if (!stage.sorted_by.contains(table)) indexes.keep_near_patches(table);
    }
    for (const ir::TableId table : stage.scanned) indexes.publish_id_order(table);
    for (const ir::AdjacencyId adjacency : stage.adjacencies) world_.adjacency(adjacency).close_all_holes();
    for (const ir::TableId table : stage.diagrams) world::ready_voronoi(world_, table);
}

// A task is long enough to be worth handing to a thread, so a small world is one task and wakes none.
void Launcher::divide(const std::vector<ir::KernelId>& kernels, std::int64_t first_slot) {
    constexpr std::int64_t widest_vector = 64;
    tasks_.clear();
    for (const ir::KernelId id : kernels) {
        const plan::Kernel& kernel = plan_.kernels[id];
        for (const ir::FieldId field : kernel.buffered) world_.store.spare(field);
        const auto size = static_cast<std::int64_t>(world_.store.size(kernel.table));
        const std::int64_t vectors = ir::agents_per_task(kernel.cost) / widest_vector + 1;
        const auto grain = static_cast<std::int64_t>(task_size(vectors * widest_vector));
        for (std::int64_t begin = first_slot; begin < size; begin += grain)
            tasks_.push_back({id, begin, std::min(size, begin + grain)});
    }
}

std::span<std::unique_ptr<KernelThread>> Launcher::busy_threads() {
    return std::span(threads_).first(tasks_.size() > 1 ? threads_.size() : 1);
}

std::vector<world::WaitingLines*> Launcher::waiting_lines() {
    std::vector<world::WaitingLines*> lines;
    for (const auto& thread : busy_threads()) lines.push_back(&thread->worker().waiting_lines);
    return lines;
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

void Launcher::finish(const ir::Inst& ask, const Outcomes& outcomes, ir::Word* totals) {
    const plan::Stage& stage = plan_.stages[ask.stage];
    for (const ir::KernelId kernel : stage.kernels) {
        for (const ir::FieldId field : plan_.kernels[kernel].buffered) world_.store.use_spare(field);
    }
    for (const ir::TableId table : stage.dying) world_.store.recount_deaths(table);
    for (const ir::TableId table : stage.moved) world_.store.touch(table);
    if (!outcomes.deferrals.empty() || !stage.moved.empty()) {
        std::vector<world::Worker*> workers;
        for (const auto& thread : busy_threads()) workers.push_back(&thread->worker());
        world_.begin_work(ask.where, Work::committing);
        world::commit(world_, ask, outcomes.deferrals, workers);
        world_.begin_work(ask.where);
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
    for (world::WaitingLines* lines : waiting_lines())
        lines->remove_if(
            [&](const auto& line) -> bool { return unfinished.at(line.table).second[line.slot]; });
    for (const auto [slot, table] : world_.turns.of(ask, key)) {
        const auto& [kernel, slots] = unfinished.at(ir::TableId(table));
        Task alone{kernel, slot, slot + 1};
        if (!slots[slot] || threads_.front()->run(alone)) continue;
        world_.poll();
        world_.console.add_in_order(waiting_lines(), world_.turns.rank_of(ir::TableId(table), slot));
        std::rethrow_exception(threads_.front()->take_failure());
    }
    std::rethrow_exception(any_failure);
}

}  // namespace shoal::runner
