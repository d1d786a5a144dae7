#include "lab/mailbox.hpp"

#include <algorithm>
#include <utility>

#include "shoal/error.hpp"

namespace shoal::lab {
namespace {

using namespace std::chrono_literals;
using Kind = Request::Kind;

constexpr std::size_t most_waiting = 256;
constexpr std::size_t most_clicks_in_a_stroke = 10'000;
constexpr std::size_t most_waiting_map_bytes = 4 * most_map_bytes;
// A setup that ends sooner is left whole, so that dragging a slider that restarts the run still gives frames.
constexpr auto patience = 300ms;

bool outdates(const Request& later, const Request& earlier) {
    switch (later.kind) {
        case Kind::load: return earlier.awaits_compiler();
        case Kind::close: return earlier.is_numbered();
        case Kind::stop: return earlier.kind == Kind::step || earlier.kind == Kind::stop;
        case Kind::set:
            return earlier.kind == Kind::set && std::get<Assignment>(later.actions[0]).name ==
                                                    std::get<Assignment>(earlier.actions[0]).name;
        case Kind::click:
        case Kind::stroke:
        case Kind::press:
        case Kind::map:
        case Kind::unmap:
        case Kind::step:
        case Kind::drawn: return false;
        default: return later.kind == earlier.kind;
    }
}

bool reads_params(const Request& request) {
    return request.kind == Kind::click || request.kind == Kind::stroke || request.kind == Kind::press ||
           request.kind == Kind::step;
}

// A drag sends many strokes, which would fill the mailbox during a slow tick. Says whether it could join
// them.
bool join_strokes(Request& earlier, const Request& later) {
    if (earlier.kind != Kind::stroke || later.kind != Kind::stroke) return false;
    if (earlier.actions.size() + later.actions.size() > most_clicks_in_a_stroke) return false;
    earlier.actions.insert(earlier.actions.end(), later.actions.begin(), later.actions.end());
    return true;
}

std::size_t map_bytes_in(const std::deque<Request>& requests) {
    std::size_t bytes = 0;
    for (const Request& request : requests) bytes += request.kind == Kind::map ? request.source.size() : 0;
    return bytes;
}

}  // namespace

void Mailbox::post(Request request) {
    const std::lock_guard lock(mutex_);
    drop_outdated_by(request);
    if (!waiting_.empty() && join_strokes(waiting_.back(), request)) return;
    const bool has_no_room = request.kind == Kind::map && map_bytes_in(waiting_) > most_waiting_map_bytes;
    if (waiting_.size() >= most_waiting || has_no_room)
        throw InputError("too many requests are waiting for the model");
    if (request.kind == Kind::stop) interrupt_ = true;
    if (request.awaits_compiler()) has_new_load_ = true;
    if (request.ends_the_run() && !successor_since_) successor_since_ = Clock::now();
    waiting_.push_back(std::move(request));
    news_.notify_all();
}

void Mailbox::drop_outdated_by(const Request& later) {
    // A param's value must stay for a click, a press or a step that was asked for under it.
    const auto first = later.kind == Kind::set
                           ? std::find_if(waiting_.rbegin(), waiting_.rend(), reads_params).base()
                           : waiting_.begin();
    const auto is_outdated = [&](const Request& earlier) { return outdates(later, earlier); };
    waiting_.erase(std::remove_if(first, waiting_.end(), is_outdated), waiting_.end());
}

void Mailbox::hurry() {
    const std::lock_guard lock(mutex_);
    if (successor_since_ && Clock::now() > *successor_since_ + patience) interrupt_ = true;
}

void Mailbox::close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = interrupt_ = true;
    news_.notify_all();
}

bool Mailbox::is_closed() {
    const std::lock_guard lock(mutex_);
    return is_closed_;
}

std::optional<Request> Mailbox::next_load() {
    std::unique_lock lock(mutex_);
    const auto load = [&] { return std::ranges::find_if(waiting_, &Request::awaits_compiler); };
    news_.wait(lock, [&] { return is_closed_ || load() != waiting_.end(); });
    if (is_closed_) return std::nullopt;
    has_new_load_ = false;
    return *load();
}

void Mailbox::answer_load(std::optional<Model> model) {
    const std::lock_guard lock(mutex_);
    const auto load = std::ranges::find_if(waiting_, &Request::awaits_compiler);
    if (has_new_load_ || load == waiting_.end()) return;
    if (model) {
        load->model = std::move(model);
        if (!successor_since_) successor_since_ = Clock::now();
    } else {
        waiting_.erase(load);
    }
    news_.notify_all();
}

std::optional<Request> Mailbox::take(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (deadline > Clock::now())
        news_.wait_until(lock, deadline, [&] { return is_closed_ || !waiting_.empty(); });
    news_.wait(lock, [&] { return is_closed_ || waiting_.empty() || !waiting_.front().awaits_compiler(); });
    if (is_closed_) return std::nullopt;
    interrupt_ = false;
    if (waiting_.empty()) return std::nullopt;

    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    if (std::ranges::none_of(waiting_, &Request::ends_the_run)) successor_since_.reset();
    return request;
}

bool Mailbox::holds_load() {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(waiting_, &Request::awaits_compiler);
}

bool Mailbox::holds_successor() {
    const std::lock_guard lock(mutex_);
    return successor_since_.has_value();
}

}  // namespace shoal::lab
