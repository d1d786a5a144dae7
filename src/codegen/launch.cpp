// The stages that run on threads and lanes.
#include <atomic>

#include "codegen/runner.hpp"

namespace shoal::codegen {

void Runner::launch(const plan::Stage& stage, Word key) {
    world_.latest_block = stage.inst->where;
    const auto [entry, is_new] = outcomes_.try_emplace(&stage);
    if (is_new) entry->second = {world::tallies_of(*stage.inst), world::deferrals_of(*stage.inst)};
    const Outcomes& outcomes = entry->second;
    world_.bury_the_dead();
    const auto has_agents = [&](const plan::Kernel& kernel) {
        return world_.store.size(kernel.part->table) > 0;
    };
    if (std::ranges::any_of(stage.kernels, has_agents)) {
        ready_indexes(stage);
        divide(stage.preparations);
        if (!tasks_.empty() && !run_tasks({})) throw Interrupted();  // they have no other way to fail
        plant_marked_trees(stage);
    }
    divide(stage.kernels);
    if (!run_tasks(outcomes)) throw_first_failure(stage, key);
    finish(stage, outcomes, busy_threads());
}

std::span<Runner::Thread> Runner::busy_threads() {
    return std::span(threads_).first(tasks_.size() > 1 ? threads_.size() : 1);
}

bool Runner::run_tasks(const Outcomes& outcomes) {
    for (Thread& thread : busy_threads()) {
        if (!thread.own_worker) thread.own_worker = std::make_unique<world::Worker>(world_, world_.program);
        ready(thread, *thread.own_worker);
        thread.totals.clear();
        for (const ir::Tally kind : outcomes.tallies) thread.totals.emplace_back(kind);
    }
    std::atomic<bool> failed = false;
    world_.threads.parallel_for(tasks_.size(), [&](std::size_t task, int thread) {
        if (!failed.load(std::memory_order_relaxed) && !run_task(tasks_[task], threads_[thread], outcomes))
            failed = true;
    });
    return !failed;
}

void Runner::ready_indexes(const plan::Stage& stage) {
    world::Indexes& indexes = world_.indexes;
    for (const auto& [table, grid] : stage.sorted_by) {
        const space::CellIndex& index = indexes.sort_pets(table, indexes.choose_grid(grid));
        if (world_.program.grids[grid].table == table) cell_indexes_[grid] = &index;
    }
    for (const int grid : stage.box_grids) {
        const bool is_sorted_by = stage.sorted_by.at(world_.program.grids[grid].table) == grid;
        if (!is_sorted_by) cell_indexes_[grid] = &indexes.index_pets(grid, indexes.choose_grid(grid));
        world_.store.board()[world_.store.layout().indexes + grid] =
            reinterpret_cast<Word>(&cell_indexes_[grid]->view());
    }
    for (const int table : stage.searched_whole) indexes.plant_tree(table);
    for (const int table : stage.roaming) {
        if (!stage.sorted_by.contains(table)) indexes.keep_near_patches(table);
    }
    for (const int table : stage.scanned) indexes.publish_id_order(table);
}

void Runner::plant_marked_trees(const plan::Stage& stage) {
    std::size_t askers = 0;
    for (const plan::Kernel& kernel : stage.kernels) askers += world_.store.size(kernel.part->table);
    for (const int mark : stage.search_marks) world_.marked_trees[mark].plant(world_, mark, askers);
}

// A task is long enough to be worth handing to a thread, so a small world is one task and wakes none.
void Runner::divide(const std::vector<plan::Kernel>& kernels) {
    constexpr double work_per_task = 500'000;
    constexpr std::int64_t whole_vectors = 64;
    tasks_.clear();
    for (const plan::Kernel& kernel : kernels) {
        for (const int field : kernel.buffered) world_.store.spare(field);
        const auto size = static_cast<std::int64_t>(world_.store.size(kernel.part->table));
        const auto grain = static_cast<std::int64_t>(task_size(
            (static_cast<std::int64_t>(work_per_task / kernel.work) / whole_vectors + 1) * whole_vectors));
        for (std::int64_t begin = 0; begin < size; begin += grain)
            tasks_.push_back({&kernel, begin, std::min(size, begin + grain)});
    }
}

bool Runner::run_task(Task& task, Thread& thread, const Outcomes& outcomes) {
    Context& context = thread.context;
    if (outcomes.tallies.empty()) return run_kernel(task, context);

    const bool only_counts =
        std::ranges::count(outcomes.tallies, ir::Tally::count) == std::ssize(outcomes.tallies);
    if (!only_counts) thread.given.resize(most_tallies * survey_stride);
    context.given = thread.given.data();
    while (task.begin < task.end) {
        const std::int64_t size =
            std::min(task.end - task.begin, only_counts ? INT64_MAX : std::int64_t{survey_batch});
        const auto given = [&](std::size_t n) {
            return std::span(thread.given).subspan(n * survey_stride, size);
        };
        context.counts = {};
        context.batch_start = task.begin;
        for (std::size_t n = 0; n < outcomes.tallies.size(); ++n) {
            if (outcomes.tallies[n] != ir::Tally::count)
                std::ranges::fill(given(n), world::Total::neutral(outcomes.tallies[n]));
        }
        Task batch{task.kernel, task.begin, task.begin + size};
        const bool succeeded = run_kernel(batch, context);
        task.begin = batch.begin;
        if (!succeeded) return false;
        for (std::size_t n = 0; n < outcomes.tallies.size(); ++n) {
            const auto count = static_cast<double>(context.counts[n]);
            thread.totals[n].add(outcomes.tallies[n] == ir::Tally::count ? std::span<const double>(&count, 1)
                                                                         : given(n));
        }
    }
    return true;
}

bool Runner::run_kernel(Task& task, Context& context) {
    const KernelCode& code = section_->kernels.at(task.kernel);
    const auto run_to = [&](Function function, std::int64_t end) {
        const bool succeeded = function(&context, world_.store.board(), task.begin, end);
        task.begin = succeeded ? end : context.reached;
        return succeeded;
    };
    if (code.interior == nullptr) return run_to(code.all, task.end);

    const std::int64_t width = world_.lattice.columns();
    for (std::int64_t row = task.begin / width; task.begin < task.end; ++row) {
        if (row == 0 || row >= world_.lattice.rows() - 1 || width < 3) {
            if (!run_to(code.all, std::min(task.end, (row + 1) * width))) return false;
            continue;
        }
        // A row's last patch is run together with the next row's first.
        const std::int64_t first_inner = std::min(task.end, row * width + 1);
        const std::int64_t last_outer = std::min(task.end, (row + 1) * width - 1);
        if (task.begin < first_inner && !run_to(code.all, first_inner)) return false;
        if (task.begin < last_outer && !run_to(code.interior, last_outer)) return false;
    }
    return true;
}

void Runner::finish(const plan::Stage& stage, const Outcomes& outcomes, std::span<Thread> threads) {
    world_.indexes.drop_trees();
    for (const plan::Kernel& kernel : stage.kernels) {
        for (const int field : kernel.buffered) world_.store.use_spare(field);
    }
    for (const int table : stage.mortal) world_.store.recount_deaths(table);
    for (const int table : stage.moved) world_.store.touch(table);
    if (!outcomes.deferrals.empty() || !stage.moved.empty()) {
        std::vector<world::Worker*> workers;
        for (Thread& thread : threads) workers.push_back(thread.own_worker.get());
        world_.commit(outcomes.deferrals, workers);
    }
    for (std::size_t n = 0; n < outcomes.tallies.size(); ++n) {
        world::Total& total = threads.front().totals[n];
        for (const Thread& thread : threads.subspan(1)) total.add(thread.totals[n]);
        world_.reg(stage.inst->results[n]) = ir::word_of(total.value());
    }
}

// Which failure a thread met first is chance. The agents that have not finished are run again one by one,
// in the order that the language gives them, and the first to fail then is the one to report.
void Runner::throw_first_failure(const plan::Stage& stage, Word key) {
    world_.poll();
    std::map<int, std::pair<const plan::Kernel*, std::vector<bool>>> unfinished;
    for (const Task& task : tasks_) {
        auto& [kernel, slots] = unfinished[task.kernel->part->table];
        kernel = task.kernel;
        slots.resize(task.end);
        std::fill(slots.begin() + task.begin, slots.end(), true);
    }
    world_.draw_turns(*stage.inst, key, turns_);

    Thread& thread = threads_.front();
    std::exception_ptr any_failure;
    for (Thread& each : threads_) {
        if (each.failure) any_failure = std::exchange(each.failure, nullptr);
    }
    for (const auto [slot, table] : turns_) {
        const auto& [kernel, slots] = unfinished.at(table);
        Task alone{kernel, slot, slot + 1};
        if (!slots[slot] || run_task(alone, thread, outcomes_.at(&stage))) continue;
        world_.poll();
        std::rethrow_exception(thread.failure);
    }
    std::rethrow_exception(any_failure);
}

}  // namespace shoal::codegen
