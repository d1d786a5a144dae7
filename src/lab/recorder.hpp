// What has happened in a run since its last frame. A page may miss frames, but it misses none of this.
#pragma once

#include "lab/frame.hpp"
#include "lab/mailbox.hpp"

namespace shoal::lab {

class Recorder {
public:
    // Monitors can cost more than the model does. Such ones are read less often, unless there is time to
    // spare.
    [[nodiscard]] bool can_afford(Clock::time_point next_tick) const;

    // Reads the monitors for the page's readouts; and does so for the tick's row too.
    void read_monitors(Simulation& simulation);
    void add_row(Simulation& simulation);

    // Throws InputError if a page makes changes without end, and takes no frame.
    void check_room_for_change() const;
    void add_change(Change change);

    void add_trace(std::int64_t tick, const Vec& point);

    [[nodiscard]] const Record& record() const { return record_; }
    void clear();

private:
    void thin_out();

    Record record_;
    Clock::duration usual_cost_{};
    Clock::time_point last_;
};

}  // namespace shoal::lab
