// The requests that wait for a session's thread, and the flag that stops its model.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "lab/request.hpp"

namespace shoal::lab {

using Clock = std::chrono::steady_clock;

// A load waits here while another thread compiles it, so that a text with a mistake never disturbs the run.
class Mailbox {
public:
    // Replaces any waiting request that this one outdates. Throws InputError if too many wait.
    void post(Request request);

    // Interrupts the model if it has kept its successor waiting for too long.
    void hurry();

    void close();
    [[nodiscard]] bool is_closed();

    // For the compiler: waits for a load, or for the mailbox to close. Each is answered with its model, or
    // with nothing, which withdraws it.
    std::optional<Request> next_load();
    void answer_load(std::optional<Model> model);

    // For the session: the next request, if one comes by the deadline. It waits out a load's compiling.
    std::optional<Request> take(Clock::time_point deadline);

    [[nodiscard]] bool holds_load();  // one that is yet to be compiled
    [[nodiscard]] bool holds_successor();
    [[nodiscard]] const std::atomic<bool>& interrupt() const { return interrupt_; }

private:
    void drop_outdated_by(const Request& later);

    std::mutex mutex_;
    std::condition_variable news_;
    std::deque<Request> waiting_;
    bool has_new_load_ = false;
    std::optional<Clock::time_point> successor_since_;  // when a request that ends the run began to wait
    std::atomic<bool> interrupt_ = false;
    bool is_closed_ = false;
};

}  // namespace shoal::lab
