#include "base/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <new>
#include <vector>

#include "base/cgroup.hpp"
#include "base/stopwatch.hpp"
#include "base/ulimit.hpp"

namespace shoal {
namespace {

#ifdef SHOAL_THREAD_SANITIZER
constexpr bool is_under_thread_sanitizer = true;
#else
constexpr bool is_under_thread_sanitizer = false;
#endif

constexpr std::size_t deep_stack_bytes = std::size_t{128} << 20;

// oneTBB counts the cores that the process may run on, but overlooks a container's quota.
int usable_cores() {
    const int cores = tbb::info::default_concurrency();
    return std::min(cores, cgroup_cores().value_or(cores));
}

// Each thread reserves a stack and a heap of its own. Under `ulimit -v`, they may take the quarter that is
// not for agents.
int threads_that_fit() {
    constexpr rlim_t bytes_each = rlim_t{72} << 20;
    rlimit address_space{};
    if (getrlimit(RLIMIT_AS, &address_space) != 0) return Threads::most;
    return static_cast<int>(std::clamp<rlim_t>(address_space.rlim_cur / 4 / bytes_each, 1, Threads::most));
}

// Left alone, oneTBB gives no more threads than there are cores. It is allowed only the most that have been
// asked for, since it fills any allowance in time, and each thread keeps a heap.
void allow_threads(int count) {
    static std::mutex mutex;
    static int allowed = tbb::info::default_concurrency();
    static std::unique_ptr<tbb::global_control> allowance;
    const std::lock_guard lock(mutex);
    if (count <= allowed) return;
    allowance = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, count);
    allowed = count;
}

// ThreadSanitizer cannot see how a prebuilt oneTBB orders its tasks, and would report races that are none.
void share_out_plainly(std::size_t tasks, int threads, const std::function<void(std::size_t, int)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_tasks = [&](int thread) {
        // Relaxed, so that taking a task orders nothing and hides no race.
        for (std::size_t task = 0; (task = next.fetch_add(1, std::memory_order_relaxed)) < tasks;)
            work(task, thread);
    };
    std::vector<std::future<void>> running;
    running.reserve(threads);
    for (int thread = 0; thread < threads; ++thread)
        running.push_back(std::async(std::launch::async, take_tasks, thread));
    for (std::future<void>& thread : running) thread.get();
}

}  // namespace

struct Threads::Arena {
    explicit Arena(int count) : tasks(count) { allow_threads(count); }
    tbb::task_arena tasks;
};

Threads::Threads(int count) {
    static const int cores = usable_cores();
    static const int fitting = threads_that_fit();
    count_ = std::min(count > 0 ? count : cores, fitting);
}

Threads::~Threads() = default;

void Threads::share_out(std::size_t tasks, const std::function<void(std::size_t, int)>& work) {
    const Stopwatch stopwatch;
    if (is_under_thread_sanitizer) {
        share_out_plainly(tasks, count_, work);
    } else {
        if (!arena_) arena_ = std::make_unique<Arena>(count_);
        arena_->tasks.execute([&] {
            tbb::parallel_for(std::size_t{0}, tasks, [&](std::size_t task) {
                work(task, tbb::this_task_arena::current_thread_index());
            });
        });
    }
    shared_ms_ += stopwatch.ms();
}

void with_deep_stack(const std::function<void()>& work) {
    struct Call {
        const std::function<void()>* work;
        std::exception_ptr failure;
    };
    const auto run = [](void* argument) -> void* {
        auto* call = static_cast<Call*>(argument);
        try {
            (*call->work)();
        } catch (...) {
            call->failure = std::current_exception();
        }
        return nullptr;
    };

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, deep_stack_bytes);
    Call call{&work, nullptr};
    pthread_t thread{};
    const int refused = pthread_create(&thread, &attributes, run, &call);
    pthread_attr_destroy(&attributes);
    if (refused != 0) throw std::bad_alloc();
    pthread_join(thread, nullptr);
    if (call.failure) std::rethrow_exception(call.failure);
}

int deep_stacks_at_once() {
    // Each comes with a heap, for which the C library briefly reserves as much again. A quarter of the
    // process's limit is theirs, since the program and its libraries need room too.
    const std::size_t fitting = ulimit_memory() / 4 / (2 * deep_stack_bytes);
    return static_cast<int>(std::clamp<std::size_t>(fitting, 1, Threads().count()));
}

}  // namespace shoal
