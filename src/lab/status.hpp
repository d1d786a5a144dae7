// The one account of what a tab's engine is doing. The page is told of every change, and guesses nothing.
#pragma once

#include "lab/mailbox.hpp"
#include "lab/notices.hpp"

namespace shoal::lab {

// A session cannot speak from inside a long tick, so another thread watches it through this.
class Status {
public:
    explicit Status(Send send) : send_(std::move(send)) {}

    void enter(std::int64_t run, Phase phase);

    // Around anything that runs the model's code.
    void begin_work();
    void end_work();

    // A slow run stays slow until one of its ticks is quick, so that the page's warning does not blink.
    void end_tick();

    // For the other thread, to call now and then.
    void watch();

private:
    [[nodiscard]] bool is_overdue() const;
    void report(const State& state);

    const Send send_;
    std::mutex mutex_;
    State state_;
    std::optional<Clock::time_point> working_since_;
};

}  // namespace shoal::lab
