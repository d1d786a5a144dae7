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
    owes_row_ = true;
    is_changed_ = false;
    if (recorder_.can_afford(next_tick)) settle_row();
    return true;
}

void Run::apply(const Action& action) {
    recorder_.check_room_for_change();
    // As in `shoal run`, a tick's row comes before its changes.
    settle_row();
    if (const auto* click = std::get_if<Click>(&action)) simulation_.click(click->x, click->y);
    if (const auto* assignment = std::get_if<Assignment>(&action))
        simulation_.set_param(assignment->name, assignment->value);
    recorder_.add_change({tick(), action});
    is_changed_ = true;
}

void Run::draw() {
    simulation_.draw(scene_);
    if (scene_.trace) recorder_.add_trace(tick(), *scene_.trace);
}

void Run::look(std::optional<std::int64_t> inspected, Clock::time_point next_tick) {
    if (recorder_.can_afford(next_tick)) {
        settle_row();
        if (std::exchange(is_changed_, false)) recorder_.read_monitors(simulation_);
    }
    draw();
    moment_.inspected = inspected ? simulation_.pet(*inspected) : std::nullopt;
    moment_.inspected_id = inspected;
}

std::string Run::take_frame() {
    moment_.tick = tick();
    std::string frame = frame_of(scene_, moment_, recorder_.record());
    recorder_.clear();
    return frame;
}

void Run::settle_row() {
    if (std::exchange(owes_row_, false)) recorder_.add_row(simulation_);
}

}  // namespace shoal::lab
