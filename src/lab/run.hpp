// One run in the lab: a simulation, and what the page is to see of it.
#pragma once

#include "lab/recorder.hpp"

namespace shoal::lab {

// Whatever runs the model's code throws as Simulation does. After that, only take_frame() may be called.
class Run {
public:
    // Runs the model's setup.
    Run(std::int64_t number, const Model& model, const RunOptions& options);

    [[nodiscard]] std::int64_t tick() const { return simulation_.tick(); }

    // Runs a tick, and says whether the model let it. Costly monitors are left unread if they would delay the
    // next.
    bool step(Clock::time_point next_tick);

    // Makes a change, and records it. Throws InputError, and does neither, if it does not suit the model.
    void apply(const Action& action);

    // Works out the view, which also gives the traced point of this tick.
    void draw();

    // Brings the next frame up to date.
    void look(const std::optional<Subject>& subject, Clock::time_point next_tick);

    // The last look, with all that was recorded since the frame before.
    std::string take_frame();

private:
    void settle_row();
    void read_plots(Clock::time_point next_tick);

    Simulation simulation_;
    Recorder recorder_;
    Scene scene_;
    Moment moment_;
    bool owes_row_ = true;
    bool is_changed_ = false;  // since the monitors were read

    bool owes_plots_ = true;
    Clock::time_point plots_read_;
    Clock::duration plots_cost_{};
};

}  // namespace shoal::lab
