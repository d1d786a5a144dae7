#include "lab/session.hpp"

#include "sim/params.hpp"

namespace shoal::lab {
namespace {

using namespace std::chrono_literals;
using Kind = Request::Kind;

// One frame may be on its way while the page draws another. Beyond that, ticks go by unseen.
constexpr int most_undrawn_frames = 2;
constexpr std::size_t most_shown_lines = 1001;  // all of one tick's, and its note
constexpr auto least_frame_gap = 12ms;
constexpr auto most_catching_up = 30ms;
constexpr Clock::time_point never = Clock::time_point::max();

// An edit may have removed a param that the page had set, changed its type, or given it a new default.
Params those_that_hold(const Start& start, const Declarations& declarations) {
    Params holding = start.params;
    std::erase_if(holding, [&](const auto& param) {
        try {
            const auto [index, value] = resolve_param(declarations, param.first, param.second);
            const auto old_default = start.defaults.find(param.first);
            return value != param.second || (old_default != start.defaults.end() &&
                                             old_default->second != declarations.params[index].value);
        } catch (const InputError&) {
            return true;
        }
    });
    return holding;
}

}  // namespace

Session::Session(Mailbox& mailbox, Status& status, RunOptions limits, Send send)
    : mailbox_(mailbox),
      status_(status),
      options_(std::move(limits)),
      send_(std::move(send)),
      maps_(options_.maps, options_.max_memory) {
    options_.interrupt = &mailbox.interrupt();
    options_.show = [this](const std::string& line) {
        if (shown_.size() == most_shown_lines) shown_.pop_front();
        shown_.push_back(line);
    };
    options_.note = [this](const std::string& text) { options_.show("note: " + text); };
}

void Session::serve(const Entry& opening) {
    opening_name_ = opening.name + ".pet";
    guarded([&] { send_({hello_notice(opening)}); });
    while (!mailbox_.is_closed()) take_turn(mailbox_.take(std::min(next_turn(), Clock::now() + 1h)));
}

void Session::take_turn(const std::optional<Request>& request) {
    if (request) guarded([&] { handle(*request); });
    if (Clock::now() >= frame_due()) {
        guarded([&] { send_frame(); });
    } else if (!request && Clock::now() >= tick_due()) {
        guarded([&] { advance(); });
    }
}

Clock::time_point Session::tick_due() const {
    return phase_ == Phase::running ? next_tick_ : never;
}

Clock::time_point Session::frame_due() const {
    const bool is_wanted = owes_frame_ && run_ && undrawn_frames_ < most_undrawn_frames;
    return is_wanted ? last_frame_ + least_frame_gap : never;
}

void Session::guarded(const std::function<void()>& work) {
    status_.begin_work();
    try {
        work();
    } catch (const InputError& refusal) {
        if (phase_ == Phase::starting) {
            fail(refusal);
        } else {
            send_({problem_notice(run_number_, ProblemKind::request, refusal)});
        }
    } catch (const Interrupted&) {
        // A run that gives way to the next ends without a word.
        phase_ = Phase::stopped;
        owes_frame_ = !mailbox_.holds_successor();
        if (owes_frame_) enter(Phase::stopped);
    } catch (const std::exception& failure) {
        fail(failure);
    }
    status_.end_work();
}

void Session::fail(const std::exception& failure) {
    // The last scene goes out once more, with the rows that led up to the failure.
    owes_frame_ = phase_ != Phase::failed;
    send_shown_lines();
    send_({problem_notice(run_number_, ProblemKind::run, failure)});
    enter(Phase::failed);
}

void Session::enter(Phase phase) {
    phase_ = phase;
    status_.enter(run_number_, phase);
}

void Session::handle(const Request& request) {
    switch (request.kind) {
        case Kind::load:
        case Kind::reset: return restart(request);
        case Kind::close:
            run_.reset();
            model_.reset();
            maps_.remove_all();
            run_number_ = request.run;
            return enter(Phase::empty);
        case Kind::map:
            return send_({map_notice(run_number_, request.field, request.name, maps_.add(request, model_))});
        case Kind::unmap: return maps_.remove(request.field);
        case Kind::drawn: undrawn_frames_ = std::max(undrawn_frames_ - 1, 0); return;
        case Kind::run: set_running(true); break;
        case Kind::pause:
        case Kind::stop: set_running(false); break;
        case Kind::inspect: inspected_ = request.subject; break;
        case Kind::trail: shows_trail_ = request.is_shown; return;
        case Kind::step:
            set_running(false);
            if (can_go_on()) advance();
            break;
        case Kind::speed: {
            const double seconds = request.ticks_per_second > 0 ? 1 / request.ticks_per_second : 0;
            tick_period_ = std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
            next_tick_ = std::min(next_tick_, Clock::now() + tick_period_);
            break;
        }
        case Kind::set:
        case Kind::click:
        case Kind::stroke:
        case Kind::press: make_changes(request.actions); break;
    }
    owes_frame_ = true;
}

// As in `shoal run`, a run that has met its `stop when` can still be changed, and may then go on.
void Session::make_changes(const std::vector<Action>& actions) {
    if (!can_go_on() && phase_ != Phase::finished) return;
    for (const Action& action : actions) run_->apply(action);
    if (phase_ == Phase::finished) enter(wants_to_run_ ? Phase::running : Phase::paused);
}

void Session::set_running(bool wants_to_run) {
    wants_to_run_ = wants_to_run;
    if (can_go_on()) enter(wants_to_run ? Phase::running : Phase::paused);
}

void Session::restart(const Request& request) {
    if (request.model) {
        model_ = request.model;
        is_opening_ = request.name == opening_name_;
    }
    if (!model_) throw InputError("there is no model to reset");
    const Model& model = *model_;
    const Start& start = request.start;

    run_.reset();
    inspected_.reset();
    shown_.clear();
    run_number_ = request.run;
    options_.seed = start.seed;
    options_.params = those_that_hold(start, model.declarations());
    options_.maps = maps_.for_run(model, is_opening_, options_.note);
    send_({model_notice(run_number_, model, request.kind == Kind::load, options_, maps_.from_page())});
    enter(Phase::starting);

    run_ = std::make_unique<Run>(run_number_, model, options_);
    for (const Change& change : start.changes) {
        if (replay_to(change.tick)) run_->apply(change.action);
    }
    replay_to(start.tick);
    enter(wants_to_run_ ? Phase::running : Phase::paused);
    owes_frame_ = true;
    last_frame_ = {};
    next_tick_ = Clock::now() + tick_period_;
}

bool Session::replay_to(std::int64_t tick) {
    while (run_->tick() < tick) {
        // A model with no code at all never looks at the flag.
        if (mailbox_.interrupt()) throw Interrupted();
        if (!run_->step(Clock::now())) return false;
    }
    return true;
}

void Session::advance() {
    next_tick_ = std::max(next_tick_, Clock::now() - most_catching_up) + tick_period_;
    owes_frame_ = true;
    if (!run_->step(next_tick_)) return enter(Phase::finished);
    // Frames can be thousands of ticks apart, and a line from one to the next would cut across the world.
    if (shows_trail_ && model_ && model_->declarations().has_trace) run_->draw();
    status_.end_tick();
}

void Session::send_frame() {
    last_frame_ = Clock::now();
    if (can_go_on() || phase_ == Phase::finished) run_->look(inspected_, tick_due());
    send_shown_lines();
    send_({run_->take_frame(), true});
    owes_frame_ = false;
    ++undrawn_frames_;
}

void Session::send_shown_lines() {
    if (!shown_.empty()) send_({shown_notice(run_number_, std::exchange(shown_, {}))});
}

}  // namespace shoal::lab
