#include "lab/session.hpp"

#include "sim/compiled.hpp"

namespace shoal::lab {
namespace {

using namespace std::chrono_literals;
using Kind = Request::Kind;

// One frame may be on its way while the page draws another. Beyond that, ticks go by unseen.
constexpr int most_undrawn_frames = 2;
constexpr auto least_frame_gap = 12ms;
constexpr auto most_catching_up = 30ms;
constexpr Clock::time_point never = Clock::time_point::max();

// An edit may have removed a param that the page had set, or changed its type.
Params those_that_fit(const Params& params, const Model& model) {
    Params fitting = params;
    std::erase_if(fitting, [&](const auto& param) {
        try {
            return resolve_param(model.declarations(), param.first, param.second).second != param.second;
        } catch (const InputError&) {
            return true;
        }
    });
    return fitting;
}

}  // namespace

Session::Session(Mailbox& mailbox, RunOptions limits, Send send)
    : mailbox_(mailbox), options_(std::move(limits)), send_(std::move(send)) {
    options_.interrupt = &mailbox.interrupt();
}

void Session::serve(const Entry& opening) {
    guarded([&] { send_({hello_notice(opening)}); });
    while (const auto requests = mailbox_.take(std::min({tick_due(), frame_due(), Clock::now() + 1h}))) {
        for (const Request& request : *requests) guarded([&] { handle(request); });
        if (Clock::now() >= frame_due()) {
            guarded([&] { send_frame(); });
        } else if (Clock::now() >= tick_due()) {
            guarded([&] { advance(); });
        }
    }
}

Clock::time_point Session::tick_due() const {
    return is_running_ && can_go_on() ? next_tick_ : never;
}

Clock::time_point Session::frame_due() const {
    const bool is_wanted = owes_frame_ && simulation_ && undrawn_frames_ < most_undrawn_frames;
    return is_wanted ? last_frame_ + least_frame_gap : never;
}

void Session::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& refusal) {
        send_({problem_notice(last_asked_run_, refusal)});
    } catch (const std::exception& failure) {
        // The last scene goes out once more, with the rows that led up to the failure.
        owes_frame_ = !std::exchange(has_failed_, true);
        if (!mailbox_.holds_restart()) send_({problem_notice(last_asked_run_, failure)});
    }
}

void Session::handle(const Request& request) {
    switch (request.kind) {
        case Kind::load:
        case Kind::reset: return restart(request);
        case Kind::drawn: --undrawn_frames_; return;
        case Kind::run: is_running_ = true; break;
        case Kind::pause:
        case Kind::stop: is_running_ = false; break;
        case Kind::inspect: inspected_ = request.id; break;
        case Kind::step:
            is_running_ = false;
            if (can_go_on()) advance();
            break;
        case Kind::speed: {
            const double seconds = request.ticks_per_second > 0 ? 1 / request.ticks_per_second : 0;
            tick_period_ = std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
            next_tick_ = std::min(next_tick_, Clock::now() + tick_period_);
            break;
        }
        case Kind::set:
            if (simulation_)
                simulation_->set_param(request.params.begin()->first, request.params.begin()->second);
            break;
        case Kind::click:
            if (!can_go_on()) break;
            simulation_->click(request.x, request.y);
            send_({click_notice(run_, simulation_->tick(), request.x, request.y)});
            owes_row_ = true;
            break;
    }
    owes_frame_ = true;
}

void Session::restart(const Request& request) {
    last_asked_run_ = request.run;
    const bool is_new = request.kind == Kind::load;
    if (is_new) model_ = Model::from_source(request.source, request.name);
    if (!model_) throw InputError("there is no model to reset");
    const Model& model = *model_;

    simulation_.reset();
    scene_ = {};
    recorder_ = Recorder(model);
    inspected_.reset();
    has_failed_ = has_finished_ = false;
    run_ = request.run;
    send_({model_notice(run_, is_new, model.declarations())});

    options_.seed = request.seed;
    options_.params = those_that_fit(request.params, model);
    simulation_ = std::make_unique<Simulation>(model, options_);
    recorder_.record(*simulation_);
    owes_row_ = false;
    owes_frame_ = true;
    last_frame_ = {};
    next_tick_ = Clock::now() + tick_period_;
}

void Session::advance() {
    next_tick_ = std::max(next_tick_, Clock::now() - most_catching_up) + tick_period_;
    owes_frame_ = true;
    has_finished_ = !simulation_->step();
    if (has_finished_) return;
    owes_row_ = !recorder_.can_afford(next_tick_);
    if (!owes_row_) recorder_.record(*simulation_);
}

void Session::send_frame() {
    last_frame_ = Clock::now();
    Moment moment{.run = run_, .tick = simulation_->tick(), .finished = has_finished_};
    if (!has_failed_) {
        if (tick_due() == never && std::exchange(owes_row_, false)) recorder_.record(*simulation_);
        simulation_->draw(scene_);
        if (inspected_) moment.inspected = simulation_->pet(*inspected_);
    }
    moment.rows = recorder_.rows();
    moment.row_width = recorder_.width();
    send_({frame_of(scene_, moment), true});
    recorder_.clear();
    owes_frame_ = false;
    ++undrawn_frames_;
}

}  // namespace shoal::lab
