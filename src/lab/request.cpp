#include "lab/request.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "shoal/error.hpp"

namespace shoal::lab {
namespace {

using nlohmann::json;
using Kind = Request::Kind;

constexpr std::size_t most_bytes_without_a_model = 65536;
constexpr auto kind_names = std::to_array<std::string_view>(
    {"load", "reset", "set", "speed", "click", "inspect", "run", "pause", "step", "stop", "drawn"});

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

void read_start(const json& message, Request& request) {
    request.run = static_cast<std::int64_t>(whole(message, "run"));
    request.seed = whole(message, "seed");
    if (!member(message, "params").is_object()) refuse("params", "an object");
    for (const auto& [name, value] : message["params"].items()) request.params[name] = param_value(value);
    if (request.kind != Kind::load) return;
    request.name = text(message, "name");
    request.source = text(message, "source");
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
    if (request.restarts()) {
        read_start(object, request);
    } else if (request.kind == Kind::set) {
        request.params[text(object, "name")] = param_value(member(object, "value"));
    } else if (request.kind == Kind::speed) {
        request.ticks_per_second = number(object, "ticksPerSecond");
        if (request.ticks_per_second != 0 && request.ticks_per_second < 0.01)
            refuse("ticksPerSecond", "0, or at least 0.01");
    } else if (request.kind == Kind::click) {
        request.x = number(object, "x");
        request.y = number(object, "y");
    } else if (request.kind == Kind::inspect && !member(object, "id").is_null()) {
        request.id = static_cast<std::int64_t>(whole(object, "id"));
    }
    return request;
}

}  // namespace shoal::lab
