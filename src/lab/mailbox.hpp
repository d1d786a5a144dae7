// The requests that wait for a session's thread, and the flag that stops its model.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "lab/request.hpp"

namespace shoal::lab {

using Clock = std::chrono::steady_clock;

class Mailbox {
public:
    // Replaces any waiting request that this one outdates. Throws InputError if too many wait.
    void post(Request request);

    // Interrupts the model if it has kept a restart waiting for too long.
    void hurry();

    void close();

    // Waits for a request until the deadline. Nothing at all means that the mailbox is closed.
    std::optional<std::vector<Request>> take(Clock::time_point deadline);

    [[nodiscard]] bool holds_restart();
    [[nodiscard]] const std::atomic<bool>& interrupt() const { return interrupt_; }

private:
    std::mutex mutex_;
    std::condition_variable arrival_;
    std::vector<Request> waiting_;
    std::optional<Clock::time_point> restart_asked_;
    std::atomic<bool> interrupt_ = false;
    bool is_closed_ = false;
};

}  // namespace shoal::lab
