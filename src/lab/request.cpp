#include "lab/request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "shoal/error.hpp"

namespace shoal::lab {
namespace {

using nlohmann::json;
using Kind = Request::Kind;

constexpr std::size_t most_bytes_without_a_model = 65536;
// In the order of Request::Kind. Its last, `map`, is never sent as text.
constexpr auto kind_names =
    std::to_array<std::string_view>({"load", "reset", "close", "set", "click", "stroke", "press", "unmap",
                                     "speed", "trail", "inspect", "run", "pause", "step", "stop", "drawn"});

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

std::vector<Action> stroke(const json& message) {
    const json& points = member(message, "points");
    const auto is_point = [](const json& point) {
        return point.is_array() && point.size() == 2 && point[0].is_number() && point[1].is_number();
    };
    if (!points.is_array() || !std::all_of(points.begin(), points.end(), is_point))
        refuse("points", "a list of pairs of numbers");
    std::vector<Action> clicks;
    for (const json& point : points) clicks.emplace_back(Click{point[0], point[1]});
    return clicks;
}

Action press(const json& message) {
    return Press{text(message, "button")};
}

Action assignment(const json& message) {
    std::string name = text(message, "name");
    ParamValue value = param_value(member(message, "value"));
    return Assignment{std::move(name), std::move(value)};
}

Action action(const json& change) {
    if (change.contains("button")) return press(change);
    return change.contains("name") ? assignment(change) : click(change);
}

std::optional<Subject> subject(const json& message) {
    using enum Subject::Kind;
    const std::string kind = message.contains("kind") ? text(message, "kind") : "pet";
    if (kind == "pet" || kind == "link") {
        if (member(message, "id").is_null()) return std::nullopt;
        return Subject{kind == "pet" ? pet : link, count(message, "id")};
    }
    if (kind != "patch" && kind != "zone") refuse("kind", "one of: pet, link, patch, zone");
    const Vec point{number(message, "x"), number(message, "y"), 0};
    return kind == "patch" ? Subject{patch, 0, point} : Subject{zone, 0, point, text(message, "breed")};
}

Start start(const json& message) {
    Start given{.seed = whole(message, "seed")};
    given.params = params(message, "params");
    if (message.contains("defaults")) given.defaults = params(message, "defaults");
    if (!message.contains("changes")) return given;
    if (!message["changes"].is_array()) refuse("changes", "a list");
    for (const json& change : message["changes"]) {
        const std::int64_t tick = count(change, "tick");
        given.changes.push_back({tick, action(change)});
    }
    given.tick = count(message, "tick");
    return given;
}

double speed(const json& message) {
    const double given = number(message, "ticksPerSecond");
    if (given != 0 && given < 0.01) refuse("ticksPerSecond", "0, or at least 0.01");
    return given;
}

json object_in(std::string_view message) {
    json object = json::parse(message, nullptr, false);
    if (!object.is_object()) throw InputError("a message must be a JSON object");
    return object;
}

}  // namespace

Request parse_request(std::string_view message) {
    const json object = object_in(message);
    const auto name = std::ranges::find(kind_names, text(object, "type"));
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
        case Kind::set: request.actions = {assignment(object)}; break;
        case Kind::click: request.actions = {click(object)}; break;
        case Kind::stroke: request.actions = stroke(object); break;
        case Kind::press: request.actions = {press(object)}; break;
        case Kind::unmap: request.field = text(object, "field"); break;
        case Kind::speed: request.ticks_per_second = speed(object); break;
        case Kind::trail: request.is_shown = truth(object, "isShown"); break;
        case Kind::inspect: request.subject = subject(object); break;
        default: break;
    }
    return request;
}

Request parse_map_request(std::string_view message) {
    std::uint32_t length = 0;
    if (message.size() >= sizeof(length)) std::memcpy(&length, message.data(), sizeof(length));
    if (length == 0 || length > std::min(most_bytes_without_a_model, message.size() - sizeof(length)))
        throw InputError("a binary message must be a length, a JSON object of that length, and a map's file");
    const json object = object_in(message.substr(sizeof(length), length));
    if (text(object, "type") != "map") refuse("type", "map, if it is binary");
    Request request{.kind = Kind::map};
    request.name = text(object, "name");
    request.field = text(object, "field");
    request.source = message.substr(sizeof(length) + length);
    return request;
}

}  // namespace shoal::lab
