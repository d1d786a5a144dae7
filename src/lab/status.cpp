#include "lab/status.hpp"

#include <utility>

namespace shoal::lab {
namespace {

constexpr std::chrono::seconds slow_after{2};

}  // namespace

void Status::enter(std::int64_t run, Phase phase) {
    const std::lock_guard lock(mutex_);
    if (run != state_.run || phase != state_.phase) report({run, phase});
}

void Status::begin_work() {
    const std::lock_guard lock(mutex_);
    working_since_ = Clock::now();
}

void Status::end_work() {
    const std::lock_guard lock(mutex_);
    working_since_.reset();
    if (state_.phase != Phase::running) report({state_.run, state_.phase});
}

void Status::end_tick() {
    const std::lock_guard lock(mutex_);
    report({state_.run, state_.phase, is_overdue()});
}

void Status::watch() {
    const std::lock_guard lock(mutex_);
    if (is_overdue()) report({state_.run, state_.phase, true});
}

bool Status::is_overdue() const {
    return working_since_ && Clock::now() > *working_since_ + slow_after;
}

void Status::report(const State& state) {
    if (std::exchange(state_, state) != state) send_({state_notice(state)});
}

}  // namespace shoal::lab
