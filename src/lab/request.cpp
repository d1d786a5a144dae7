#include "lab/request.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "shoal/error.hpp"

namespace shoal::lab {
namespace {

using nlohmann::json;
using Kind = Request::Kind;

constexpr std::size_t most_bytes_without_a_model = 65536;
constexpr auto kind_names =
    std::to_array<std::string_view>({"load", "reset", "close", "set", "click", "speed", "trail", "inspect",
                                     "run", "pause", "step", "stop", "drawn"});

[[noreturn]] void refuse(std::string_view key, std::string_view wanted) {
    throw InputError(fmt::format("a message's `{}` must be {}", key, wanted));
}

const json& member(const json& message, const char* key) {
    static const json absent;
    const auto found = message.find(key);
    return found == message.end() ? absent : *found;
}

std::string text(const json& message, const char* key) {
    if (!member(message, key).is_string()) refuse(key, "text");
    return message[key].get<std::string>();
}

double number(const json& message, const char* key) {
    if (!member(message, key).is_number()) refuse(key, "a number");
    return message[key].get<double>();
}

std::uint64_t whole(const json& message, const char* key) {
    if (!member(message, key).is_number_unsigned()) refuse(key, "a whole number, 0 or more");
    return message[key].get<std::uint64_t>();
}

ParamValue param_value(const json& value) {
    if (value.is_number()) return value.get<double>();
    if (value.is_boolean()) return value.get<bool>();
    if (!value.is_string()) refuse("value", "a number, a boolean or text");
    return value.get<std::string>();
}

bool truth(const json& message, const char* key) {
    if (!member(message, key).is_boolean()) refuse(key, "true or false");
    return message[key].get<bool>();
}

std::int64_t count(const json& message, const char* key) {
    return static_cast<std::int64_t>(whole(message, key));
}

Params params(const json& message, const char* key) {
    if (!member(message, key).is_object()) refuse(key, "an object");
    Params given;
    for (const auto& [name, value] : message[key].items()) given[name] = param_value(value);
    return given;
}

Action click(const json& message) {
    return Click{number(message, "x"), number(message, "y")};
}

Action assignment(const json& message) {
    std::string name = text(message, "name");
    ParamValue value = param_value(member(message, "value"));
    return Assignment{std::move(name), std::move(value)};
}

Start start(const json& message) {
    Start given{.seed = whole(message, "seed")};
    given.params = params(message, "params");
    if (message.contains("defaults")) given.defaults = params(message, "defaults");
    if (!message.contains("changes")) return given;
    if (!message["changes"].is_array()) refuse("changes", "a list");
    for (const json& change : message["changes"]) {
        const std::int64_t tick = count(change, "tick");
        given.changes.push_back({tick, change.contains("name") ? assignment(change) : click(change)});
    }
    given.tick = count(message, "tick");
    return given;
}

double speed(const json& message) {
    const double given = number(message, "ticksPerSecond");
    if (given != 0 && given < 0.01) refuse("ticksPerSecond", "0, or at least 0.01");
    return given;
}

}  // namespace

Request parse_request(std::string_view message) {
    const json object = json::parse(message, nullptr, false);
    if (!object.is_object()) throw InputError("a message must be a JSON object");
    const auto* name = std::ranges::find(kind_names, text(object, "type"));
    if (name == kind_names.end()) refuse("type", fmt::format("one of: {}", fmt::join(kind_names, ", ")));

    Request request{.kind = static_cast<Kind>(name - kind_names.begin())};
    if (request.kind != Kind::load && message.size() > most_bytes_without_a_model) {
        throw InputError("only a message with a model may be longer than 64 KiB");
    }
    if (request.is_numbered()) request.run = count(object, "run");
    switch (request.kind) {
        case Kind::load:
            request.name = text(object, "name");
            request.source = text(object, "source");
            [[fallthrough]];
        case Kind::reset: request.start = start(object); break;
        case Kind::set: request.action = assignment(object); break;
        case Kind::click: request.action = click(object); break;
        case Kind::speed: request.ticks_per_second = speed(object); break;
        case Kind::trail: request.is_shown = truth(object, "isShown"); break;
        case Kind::inspect:
            if (!member(object, "id").is_null()) request.id = count(object, "id");
            break;
        default: break;
    }
    return request;
}

}  // namespace shoal::lab
