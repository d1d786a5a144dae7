#include "sweep/workers.hpp"

#include <fmt/format.h>

#include <future>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/threads.hpp"

namespace shoal::sweep {
namespace {

using namespace std::chrono_literals;

// The runs that are left, for any number of threads.
class Queue {
public:
    Queue(const std::vector<std::int64_t>& runs, const OnRow& on_row) : runs_(runs), on_row_(on_row) {}

    std::optional<std::int64_t> take() {
        const std::size_t place = next_++;
        return place < runs_.size() ? std::optional(runs_[place]) : std::nullopt;
    }

    void give(const Row& row) {
        const std::lock_guard lock(mutex_);
        on_row_(row);
    }

    void abandon() { next_ = runs_.size(); }

    void work_through(const Design& design) {
        try {
            while (const std::optional<std::int64_t> run = take()) give(row_of(design, *run));
        } catch (...) {
            abandon();
            throw;
        }
    }

private:
    const std::vector<std::int64_t>& runs_;
    const OnRow& on_row_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
};

// A row travels as CBOR, which keeps each value's type and bits.
std::string pack(const Row& row) {
    nlohmann::json values = nlohmann::json::array();
    for (const Value& value : row) std::visit([&](const auto& held) { values.push_back(held); }, value);
    std::string bytes;
    nlohmann::json::to_cbor(values, bytes);
    return bytes;
}

Row unpack(const std::string& bytes) {
    Row row;
    for (const nlohmann::json& value : nlohmann::json::from_cbor(bytes)) {
        if (value.is_number_integer()) row.emplace_back(value.get<std::int64_t>());
        if (value.is_number_float()) row.emplace_back(value.get<double>());
        if (value.is_boolean()) row.emplace_back(value.get<bool>());
        if (value.is_string()) row.emplace_back(value.get<std::string>());
    }
    return row;
}

// Each rank reads the maps for itself, and the hashes tell it whether its copies are the same.
std::string job_of(const Design& design) {
    std::string job = std::to_string(design.options.seed);
    for (const auto& [field, map] : design.options.maps) job += ' ' + map.origin().sha256;
    return job + '\n' + design.model.source();
}

// MPI's own wait would keep a core busy.
Ranks::Letter wait_for_letter(Ranks& ranks, const std::atomic<bool>* interrupt) {
    for (auto pause = 20us;; pause = std::min(pause + pause / 4, 2000us)) {
        if (std::optional<Ranks::Letter> letter = ranks.poll()) return *letter;
        if (interrupt != nullptr && *interrupt) throw Interrupted();
        std::this_thread::sleep_for(pause);
    }
}

}  // namespace

void run_on_threads(const Design& design, const std::vector<std::int64_t>& runs, const OnRow& on_row) {
    const int threads = Threads(design.options.threads).count();
    const auto workers = static_cast<int>(std::min<std::size_t>(threads, runs.size()));
    Design shared = design;
    shared.options.threads = threads / std::max(workers, 1);
    Queue queue(runs, on_row);
    Threads(threads).parallel_for(workers, [&](std::size_t, int) { queue.work_through(shared); });
}

// Rank 0 sends the job, or nothing. Then each other rank sends its last row, or nothing at first, and gets
// the number of its next run, or nothing at last.
void lead_ranks(Ranks& ranks, const Design& design, const std::vector<std::int64_t>& runs,
                const OnRow& on_row) {
    const std::string job = job_of(design);
    for (int rank = 1; rank < ranks.count(); ++rank) ranks.send(rank, job);
    Queue queue(runs, on_row);
    std::future<void> own_work = std::async(std::launch::async, [&] { queue.work_through(design); });
    try {
        for (int busy = ranks.count() - 1; busy > 0;) {
            const auto [rank, row] = wait_for_letter(ranks, design.options.interrupt);
            const std::optional<std::int64_t> run = queue.take();
            ranks.send(rank, run ? std::to_string(*run) : "");
            if (!row.empty()) queue.give(unpack(row));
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

void serve_rank(Ranks& ranks, const std::function<Design(const std::string&, std::uint64_t)>& design_for) {
    if (const std::string job = wait_for_letter(ranks, nullptr).text; !job.empty()) {
        const Design design = design_for(job.substr(job.find('\n') + 1), std::stoull(job));
        if (job_of(design) != job)
            throw InputError(fmt::format("a file of --map differs between rank 0 and rank {}", ranks.own()));
        ranks.send(0, "");
        for (std::string run; !(run = wait_for_letter(ranks, nullptr).text).empty();)
            ranks.send(0, pack(row_of(design, std::stoll(run))));
    }
    ranks.part();
}

}  // namespace shoal::sweep
