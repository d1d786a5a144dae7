// The one way in which Shoal runs work side by side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>

namespace shoal {

// How many items to put in one task: `usual`, unless a TaskSizeLimit allows fewer. No result depends on it.
std::size_t task_size(std::size_t usual);

// While it lives, tasks throughout the process hold at most that many items. Tests use it, since a small
// model would otherwise be one task, on one thread.
class TaskSizeLimit {
public:
    explicit TaskSizeLimit(std::size_t items);
    ~TaskSizeLimit();
    TaskSizeLimit(const TaskSizeLimit&) = delete;
    TaskSizeLimit& operator=(const TaskSizeLimit&) = delete;

private:
    std::size_t outer_limit_;
};

class Threads {
public:
    static constexpr int most = 256;

    // 0 means the cores that this process may use.
    explicit Threads(int count = 0);
    ~Threads();
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;

    [[nodiscard]] int count() const { return count_; }

    // The time so far in which several threads have had work.
    [[nodiscard]] double shared_ms() const { return shared_ms_; }

    // Calls work(task, thread) for each task below `tasks`, in any order. `thread` is below count(),
    // and no two running calls share it. A single task runs on the caller's thread, at no cost.
    template <class Work>
    void parallel_for(std::size_t tasks, const Work& work) {
        if (tasks > 1 && count_ > 1) return share_out(tasks, std::cref(work));
        for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
    }

    // Calls work(begin, end) for pieces of [0, size) that are at most `grain` long.
    template <class Work>
    void for_ranges(std::size_t size, std::size_t grain, const Work& work) {
        grain = task_size(grain);
        parallel_for((size + grain - 1) / grain,
                     [&](std::size_t task, int) { work(task * grain, std::min(size, (task + 1) * grain)); });
    }

private:
    void share_out(std::size_t tasks, const std::function<void(std::size_t, int)>& work);

    struct Arena;
    int count_;
    double shared_ms_ = 0;
    std::unique_ptr<Arena> arena_;  // made on first use, so that small worlds never start a thread
};

// Runs `work` on a stack that fits the deepest model that the language allows.
void with_deep_stack(const std::function<void()>& work);

// How many threads may call with_deep_stack() side by side: one for each core, or fewer under a `ulimit`.
int deep_stacks_at_once();

}  // namespace shoal
