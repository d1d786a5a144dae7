#include "lab/mailbox.hpp"

#include <utility>

#include "shoal/error.hpp"

namespace shoal::lab {
namespace {

using namespace std::chrono_literals;
using Kind = Request::Kind;

constexpr std::size_t most_waiting = 256;
// A tick that ends sooner is left whole, so that a model lives on through an edit that does not compile.
constexpr auto patience = 300ms;

bool outdates(const Request& later, const Request& earlier) {
    if (later.kind == Kind::load) return earlier.restarts();
    if (later.kind != earlier.kind) return false;
    if (later.kind == Kind::set) return later.params.begin()->first == earlier.params.begin()->first;
    return later.kind != Kind::click && later.kind != Kind::step && later.kind != Kind::drawn;
}

}  // namespace

void Mailbox::post(Request request) {
    const std::lock_guard lock(mutex_);
    if (request.kind == Kind::stop) interrupt_ = true;
    if (request.restarts() && !restart_asked_) restart_asked_ = Clock::now();
    std::erase_if(waiting_, [&](const Request& earlier) { return outdates(request, earlier); });
    if (waiting_.size() >= most_waiting) throw InputError("too many requests are waiting for the model");
    waiting_.push_back(std::move(request));
    arrival_.notify_one();
}

void Mailbox::hurry() {
    const std::lock_guard lock(mutex_);
    if (restart_asked_ && Clock::now() > *restart_asked_ + patience) interrupt_ = true;
}

void Mailbox::close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = interrupt_ = true;
    arrival_.notify_one();
}

std::optional<std::vector<Request>> Mailbox::take(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (deadline > Clock::now())
        arrival_.wait_until(lock, deadline, [&] { return is_closed_ || !waiting_.empty(); });
    if (is_closed_) return std::nullopt;
    interrupt_ = false;
    restart_asked_.reset();
    return std::exchange(waiting_, {});
}

bool Mailbox::holds_restart() {
    const std::lock_guard lock(mutex_);
    return restart_asked_.has_value();
}

}  // namespace shoal::lab
