// Carries out one tab's requests, and paces its ticks and frames. It has a thread or a Worker to itself, so
// that no model can hold up the server, the page or another tab.
#pragma once

#include "lab/run.hpp"
#include "lab/session_maps.hpp"
#include "lab/status.hpp"

namespace shoal::lab {

class Session {
public:
    // Of `limits`, the threads, the memory and the maps count.
    Session(Mailbox& mailbox, Status& status, RunOptions limits, Send send);

    // Greets the page, and takes turns until the mailbox is closed.
    void serve(const Entry& opening);

    // Carries out the request, if there is one, and then sends a frame or runs a tick, if one is due.
    void take_turn(const std::optional<Request>& request);
    [[nodiscard]] Clock::time_point next_turn() const { return std::min(tick_due(), frame_due()); }

    // For a session that takes another's place: the model that a reset starts.
    void inherit(Model model) { model_ = std::move(model); }

private:
    void guarded(const std::function<void()>& work);
    void fail(const std::exception& failure);
    void enter(Phase phase);

    void handle(const Request& request);
    void make_changes(const std::vector<Action>& actions);
    void set_running(bool wants_to_run);
    void restart(const Request& request);
    bool replay_to(std::int64_t tick);
    void advance();
    void send_frame();
    void send_shown_lines();

    [[nodiscard]] bool can_go_on() const { return phase_ == Phase::running || phase_ == Phase::paused; }
    [[nodiscard]] Clock::time_point tick_due() const;
    [[nodiscard]] Clock::time_point frame_due() const;

    Mailbox& mailbox_;
    Status& status_;
    RunOptions options_;
    Send send_;
    SessionMaps maps_;
    std::string opening_name_;  // as the page gives it in a load

    std::optional<Model> model_;
    bool is_opening_ = false;  // whether that is the model that the lab opened on, edited or not
    std::unique_ptr<Run> run_;
    std::int64_t run_number_ = 0;
    Phase phase_ = Phase::empty;
    std::optional<Subject> inspected_;
    std::deque<std::string> shown_;  // the latest lines that the page has not had

    // These outlast a run.
    bool wants_to_run_ = false;
    bool shows_trail_ = false;
    Clock::duration tick_period_ = std::chrono::microseconds(16'667);

    bool owes_frame_ = false;
    int undrawn_frames_ = 0;
    Clock::time_point next_tick_;
    Clock::time_point last_frame_;
};

}  // namespace shoal::lab
