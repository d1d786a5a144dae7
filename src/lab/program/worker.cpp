// The engine of the lab's site. web/src/engine/worker.ts calls these functions, and none of them waits.
#include <utility>

#include "base/host.hpp"
#include "lab/compiler.hpp"
#include "lab/session.hpp"
#include "world/memory_limit.hpp"

namespace shoal::lab {

SHOAL_FROM_HOST(send) void send_to_page(const char* bytes, std::size_t size, bool is_frame);

namespace {

using namespace std::chrono_literals;

// A browser ends a tab that takes too much, on a tablet soonest. Scenes and frames need room as well.
constexpr std::size_t most_bytes_for_agents = 500'000'000;

// The Worker hears from its page only between turns at work.
constexpr auto longest_spell = 8ms;

void send(const Message& message) {
    send_to_page(message.bytes.data(), message.bytes.size(), message.is_frame);
}

struct Engine {
    Engine() { world::way_to_more_memory = "install Shoal, which can use all of the computer's memory"; }

    Mailbox mailbox;
    Status status{send};
    Session session{mailbox, status, {.max_memory = most_bytes_for_agents}, send};
    std::string message;
    std::int64_t run = 0;
};

Engine& engine() {
    static Engine only;
    return only;
}

}  // namespace

SHOAL_FOR_HOST(greet) void greet() {
    const ShippedModel& opening = shipped_model(usual_opening);
    send({hello_notice({.name = opening.name, .source = opening.source})});
}

// Where the host is to put the next message.
SHOAL_FOR_HOST(roomForMessage) char* room_for_message(std::size_t size) {
    engine().message.resize(size);
    return engine().message.data();
}

SHOAL_FOR_HOST(hear) void hear(bool is_text) {
    const std::string message = std::exchange(engine().message, {});
    try {
        Request request = is_text ? parse_request(message) : parse_map_request(message);
        if (request.is_numbered()) engine().run = request.run;
        engine().mailbox.post(std::move(request));
    } catch (const InputError& refusal) {
        send({problem_notice(engine().run, ProblemKind::request, refusal)});
    }
}

// The message is the last load that an earlier Worker compiled. It is not run until a reset asks for that.
SHOAL_FOR_HOST(inherit) void inherit() {
    const Request load = parse_request(std::exchange(engine().message, {}));
    engine().session.inherit(Model::from_source(load.source, load.name));
}

SHOAL_FOR_HOST(holdsLoad) bool holds_load() {
    return engine().mailbox.holds_load();
}

SHOAL_FOR_HOST(compile) void compile() {
    compile_next_load(engine().mailbox, send);
}

// Does what is due, once no load is left to compile. Gives the milliseconds until more is, or -1 if only a
// message will bring any.
SHOAL_FOR_HOST(work) double work() {
    Session& session = engine().session;
    const Clock::time_point end = Clock::now() + longest_spell;
    for (Clock::time_point now; (now = Clock::now()) < end;) {
        const std::optional<Request> request = engine().mailbox.take(now);
        const Clock::time_point due = session.next_turn();
        if (!request && due == Clock::time_point::max()) return -1;
        if (!request && due > now) return std::chrono::duration<double, std::milli>(due - now).count();
        session.take_turn(request);
    }
    return 0;
}

}  // namespace shoal::lab
