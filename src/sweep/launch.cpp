#include "sweep/launch.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "io/modules.hpp"
#include "shoal/error.hpp"

namespace shoal::sweep {
namespace {

struct TaskCount {
    const char* variable;
    long tasks;
};

// Slurm's is last, since within one of its steps another launcher may have started the tasks.
std::optional<TaskCount> announced_tasks() {
    for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        const char* text = std::getenv(variable);
        const long tasks = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
        if (tasks > 0) return TaskCount{variable, tasks};
    }
    return std::nullopt;
}

bool launcher_speaks_pmix() {
    return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMIX_RANK") != nullptr;
}

InputError cannot_share(const TaskCount& count) {
    return InputError{fmt::format(
        "this is one of {} tasks that cannot reach each other, so each would run the whole sweep\n"
        "Launch it with Open MPI's `mpirun` or with `srun --mpi=pmix`, or as one task with many cores: "
        "`srun --ntasks=1 --cpus-per-task=N`.\n"
        "If each task has a sweep of its own, set {}=1 within the task.",
        count.tasks, count.variable)};
}

}  // namespace

Ranks* join_ranks() {
    const std::optional<TaskCount> count = announced_tasks();
    if (count && count->tasks == 1) return nullptr;

    Ranks* ranks = nullptr;
    if (launcher_speaks_pmix()) {
        ranks = reinterpret_cast<decltype(&shoal_join_ranks)>(
            io::load_function("mpi", "shoal_join_ranks", "sweep over MPI"))();
    }
    // Under another MPI's launcher, each task finds itself to be the only rank.
    if (count && (ranks == nullptr || ranks->count() == 1)) throw cannot_share(*count);
    return ranks;
}

}  // namespace shoal::sweep
