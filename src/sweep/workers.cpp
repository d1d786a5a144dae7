#include "sweep/workers.hpp"

#include <fmt/format.h>

#include <future>
#include <mutex>
#include <thread>

#include "base/threads.hpp"

namespace shoal::sweep {
namespace {

using namespace std::chrono_literals;

// The runs that are left, for any number of threads.
class Queue {
public:
    Queue(const std::vector<std::int64_t>& runs, const OnResult& on_result)
        : runs_(runs), on_result_(on_result) {}

    std::optional<std::int64_t> take() {
        const std::size_t place = next_++;
        return place < runs_.size() ? std::optional(runs_[place]) : std::nullopt;
    }

    void give(const Result& result) {
        const std::lock_guard lock(mutex_);
        on_result_(result);
    }

    void abandon() { next_ = runs_.size(); }

    void work_through(const Design& design) {
        try {
            while (const std::optional<std::int64_t> run = take()) give(result_of(design, *run));
        } catch (...) {
            abandon();
            throw;
        }
    }

private:
    const std::vector<std::int64_t>& runs_;
    const OnResult& on_result_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
};

// MPI's own wait would keep a core busy.
Ranks::Letter wait_for_letter(Ranks& ranks, const std::atomic<bool>* interrupt) {
    for (auto pause = 20us;; pause = std::min(pause + pause / 4, 2000us)) {
        if (std::optional<Ranks::Letter> letter = ranks.poll()) return *letter;
        if (interrupt != nullptr && *interrupt) throw Interrupted();
        std::this_thread::sleep_for(pause);
    }
}

}  // namespace

void run_on_threads(const Design& design, const std::vector<std::int64_t>& runs, const OnResult& on_result) {
    const int threads = Threads(design.options.threads).count();
    const auto workers = static_cast<int>(std::min<std::size_t>(threads, runs.size()));
    Design shared = design;
    shared.options.threads = threads / std::max(workers, 1);
    Queue queue(runs, on_result);
    Threads(threads).parallel_for(workers, [&](std::size_t, int) { queue.work_through(shared); });
}

// Rank 0 sends the job, or nothing. Then each other rank sends its last result, or nothing at first, and gets
// the number of its next run, or nothing at last.
void lead_ranks(Ranks& ranks, const Design& design, const std::vector<std::int64_t>& runs,
                const OnResult& on_result) {
    const std::string job = pack(job_of(design));
    for (int rank = 1; rank < ranks.count(); ++rank) ranks.send(rank, job);
    Queue queue(runs, on_result);
    std::future<void> own_work = std::async(std::launch::async, [&] { queue.work_through(design); });
    try {
        for (int busy = ranks.count() - 1; busy > 0;) {
            const auto [rank, result] = wait_for_letter(ranks, design.options.interrupt);
            const std::optional<std::int64_t> run = queue.take();
            ranks.send(rank, run ? std::to_string(*run) : "");
            if (!result.empty()) queue.give(unpack_result(result));
            if (!run) --busy;
        }
    } catch (...) {
        queue.abandon();
        throw;
    }
    own_work.get();
    ranks.part();
}

void dismiss_ranks(Ranks& ranks) {
    for (int rank = 1; rank < ranks.count(); ++rank) ranks.send(rank, "");
    ranks.part();
}

void serve_rank(Ranks& ranks, const std::function<Design(const Job&)>& design_for) {
    if (const std::string letter = wait_for_letter(ranks, nullptr).text; !letter.empty()) {
        const Job job = unpack_job(letter);
        const Design design = design_for(job);
        if (design.file_hashes() != job.file_hashes)
            throw InputError(fmt::format(
                "a file of --map, --load or --replay differs between rank 0 and rank {}", ranks.own()));
        ranks.send(0, "");
        for (std::string run; !(run = wait_for_letter(ranks, nullptr).text).empty();)
            ranks.send(0, pack(result_of(design, std::stoll(run))));
    }
    ranks.part();
}

}  // namespace shoal::sweep
