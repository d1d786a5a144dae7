// One tab's simulation. It has a thread to itself, so that no model can hold up the server or another tab.
#pragma once

#include <functional>

#include "lab/notices.hpp"
#include "lab/recorder.hpp"

namespace shoal::lab {

struct Message {
    std::string bytes;
    bool is_frame = false;
};

class Session {
public:
    using Send = std::function<void(Message)>;

    // Of `limits`, the threads and the memory count.
    Session(Mailbox& mailbox, RunOptions limits, Send send);

    // Returns when the mailbox is closed.
    void serve(const Entry& opening);

private:
    void guarded(const std::function<void()>& work);
    void handle(const Request& request);
    void restart(const Request& request);
    void advance();
    void send_frame();

    [[nodiscard]] bool can_go_on() const { return simulation_ && !has_failed_ && !has_finished_; }
    [[nodiscard]] Clock::time_point tick_due() const;
    [[nodiscard]] Clock::time_point frame_due() const;

    Mailbox& mailbox_;
    RunOptions options_;
    Send send_;

    std::optional<Model> model_;
    std::unique_ptr<Simulation> simulation_;
    Recorder recorder_;
    Scene scene_;
    std::int64_t run_ = 0;
    std::int64_t last_asked_run_ = 0;  // later than run_ when it did not compile
    std::optional<std::int64_t> inspected_;

    bool is_running_ = false;
    bool has_failed_ = false;
    bool has_finished_ = false;
    bool owes_row_ = false;
    bool owes_frame_ = false;
    int undrawn_frames_ = 0;
    Clock::duration tick_period_ = std::chrono::microseconds(16'667);
    Clock::time_point next_tick_;
    Clock::time_point last_frame_;
};

}  // namespace shoal::lab
