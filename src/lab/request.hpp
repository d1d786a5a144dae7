// What a page may ask for. docs/lab.md describes the messages.
#pragma once

#include "shoal/declarations.hpp"

namespace shoal::lab {

// Room for the longest model, even if much of it has to be escaped.
inline constexpr std::size_t most_message_bytes = std::size_t{4} << 20;

struct Request {
    enum class Kind : std::uint8_t { load, reset, set, speed, click, inspect, run, pause, step, stop, drawn };

    Kind kind = Kind::pause;
    std::int64_t run = 0;  // load and reset: the page's number for the run that starts
    std::uint64_t seed = 0;
    Params params;  // also the one of a set
    std::string name;
    std::string source;
    double ticks_per_second = 0;
    double x = 0;
    double y = 0;
    std::optional<std::int64_t> id;

    [[nodiscard]] bool restarts() const { return kind == Kind::load || kind == Kind::reset; }
};

// Throws InputError.
Request parse_request(std::string_view message);

}  // namespace shoal::lab
