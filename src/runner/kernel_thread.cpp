#include "runner/kernel_thread.hpp"

namespace shoal::runner {
namespace {

bool is_count(const world::Total& total) {
    return total.kind() == ir::Reduction::count;
}

}  // namespace

void KernelThread::begin_stage(const SectionCode& section, const std::vector<ir::Reduction>& reductions) {
    section_ = &section;
    state_.begin_section(section);
    state_.begin_stage();
    totals_.clear();
    for (const ir::Reduction kind : reductions) totals_.emplace_back(kind);
}

bool KernelThread::run(Task& task) {
    if (std::ranges::all_of(totals_, is_count)) return run_batch(task);
    contributions_.resize(abi::most_totals * abi::contribution_row);
    state_.context.contributions = contributions_.data();
    while (task.begin < task.end) {
        Task batch{task.kernel, task.begin, std::min(task.end, task.begin + abi::reduction_batch)};
        const bool succeeded = run_batch(batch);
        task.begin = batch.begin;
        if (!succeeded) return false;
    }
    return true;
}

// Runs the agents, and adds what they contribute to the totals.
bool KernelThread::run_batch(Task& batch) {
    abi::Context& context = state_.context;
    const std::int64_t size = batch.end - batch.begin;
    const auto row = [&](std::size_t n) {
        return std::span(contributions_).subspan(n * abi::contribution_row, size);
    };
    context.counts = {};
    context.batch_start = batch.begin;
    for (std::size_t n = 0; n < totals_.size(); ++n) {
        if (!is_count(totals_[n])) std::ranges::fill(row(n), ir::identity_of(totals_[n].kind()));
    }
    if (!run_kernel(batch)) return false;
    for (std::size_t n = 0; n < totals_.size(); ++n) {
        const auto count = static_cast<double>(context.counts[n]);
        totals_[n].add(is_count(totals_[n]) ? std::span<const double>(&count, 1) : row(n));
    }
    return true;
}

bool KernelThread::run_kernel(Task& task) {
    const abi::Function function = section_->kernels.at(task.kernel);
    const ir::KernelId interior = plan_.kernels[task.kernel].interior;
    return interior.exists() ? run_rows(task, function, section_->kernels.at(interior))
                             : run_to(task, function, task.end);
}

bool KernelThread::run_rows(Task& task, abi::Function edges, abi::Function interior) {
    const std::int64_t width = world_.lattice.columns();
    for (std::int64_t row = task.begin / width; task.begin < task.end; ++row) {
        if (row == 0 || row >= world_.lattice.rows() - 1 || width < 3) {
            if (!run_to(task, edges, std::min(task.end, (row + 1) * width))) return false;
            continue;
        }
        // A row's last patch is run together with the next row's first.
        const std::int64_t interior_begin = std::min(task.end, row * width + 1);
        const std::int64_t interior_end = std::min(task.end, (row + 1) * width - 1);
        if (task.begin < interior_begin && !run_to(task, edges, interior_begin)) return false;
        if (task.begin < interior_end && !run_to(task, interior, interior_end)) return false;
    }
    return true;
}

bool KernelThread::run_to(Task& task, abi::Function function, std::int64_t end) {
    const bool succeeded = function(&state_.context, world_.store.environment(), task.begin, end);
    if (succeeded) {
        state_.undo_log.clear();
    } else {
        state_.undo_log.undo();
    }
    task.begin = succeeded ? end : state_.context.reached;
    return succeeded;
}

}  // namespace shoal::runner
