#include "lab/run.hpp"

#include <utility>

namespace shoal::lab {

Run::Run(std::int64_t number, const Model& model, const RunOptions& options)
    : simulation_(model, options), moment_{.run = number} {
    settle_row();
    draw();
}

bool Run::step(Clock::time_point next_tick) {
    if (!simulation_.step()) return false;
    owes_row_ = owes_plots_ = true;
    is_changed_ = false;
    if (recorder_.can_afford(next_tick)) settle_row();
    return true;
}

void Run::apply(const Action& action) {
    recorder_.check_room_for_change();
    // As in `shoal run`, a tick's row comes before its changes.
    settle_row();
    if (const auto* click = std::get_if<Click>(&action)) simulation_.click(click->x, click->y);
    if (const auto* press = std::get_if<Press>(&action)) simulation_.press(press->button);
    if (const auto* assignment = std::get_if<Assignment>(&action))
        simulation_.set_param(assignment->name, assignment->value);
    recorder_.add_change({tick(), action});
    is_changed_ = owes_plots_ = true;
}

void Run::draw() {
    simulation_.draw(scene_);
    if (scene_.trace) recorder_.add_trace(tick(), *scene_.trace);
}

void Run::look(const std::optional<Subject>& subject, Clock::time_point next_tick) {
    if (recorder_.can_afford(next_tick)) {
        settle_row();
        if (std::exchange(is_changed_, false)) recorder_.read_monitors(simulation_);
    }
    draw();
    moment_.inspected = subject ? simulation_.inspect(*subject) : std::nullopt;
    moment_.subject = subject;
    if (owes_plots_) read_plots(next_tick);
}

// A run that stands still always gets them. One that moves gets them as often as they can be read by eye,
// and gives them only a small share of its time, unless it has time to spare.
void Run::read_plots(Clock::time_point next_tick) {
    constexpr auto least_gap = std::chrono::milliseconds(100);
    constexpr int gap_per_cost = 8;
    const Clock::time_point now = Clock::now();
    const bool has_time_to_spare = now + std::max<Clock::duration>(plots_cost_, least_gap) < next_tick;
    const bool has_rested =
        now > plots_read_ + std::max<Clock::duration>(gap_per_cost * plots_cost_, least_gap);
    if (!has_time_to_spare && !has_rested) return;
    moment_.plots = simulation_.plots();
    plots_read_ = Clock::now();
    plots_cost_ = plots_read_ - now;
    owes_plots_ = false;
}

std::string Run::take_frame() {
    moment_.tick = tick();
    std::string frame = frame_of(scene_, moment_, recorder_.record());
    recorder_.clear();
    moment_.plots.reset();
    return frame;
}

void Run::settle_row() {
    if (std::exchange(owes_row_, false)) recorder_.add_row(simulation_);
}

}  // namespace shoal::lab
