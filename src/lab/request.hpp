// What a page may ask for. docs/lab-formats.md describes the messages.
#pragma once

#include "lab/change.hpp"
#include "shoal/inspection.hpp"
#include "shoal/model.hpp"

namespace shoal::lab {

// Room for the longest model, even if much of it has to be escaped.
inline constexpr std::size_t most_message_bytes = std::size_t{4} << 20;

// Of the one binary message, which holds a map's file.
inline constexpr std::size_t most_map_bytes = std::size_t{32} << 20;

// How a run begins.
struct Start {
    std::uint64_t seed = 0;
    Params params;
    Params defaults;  // those that the params had when the user set them

    // To replay a run that was lost with its connection.
    std::vector<Change> changes;
    std::int64_t tick = 0;
};

struct Request {
    enum class Kind : std::uint8_t {
        load,
        reset,
        close,
        set,
        click,
        stroke,
        press,
        unmap,
        speed,
        trail,
        inspect,
        run,
        pause,
        step,
        stop,
        drawn,
        map,
    };

    Kind kind = Kind::pause;
    std::int64_t run = 0;  // load, reset and close: the page's number for what follows
    Start start;
    std::string name;             // of the model's file, or the map's
    std::string source;           // the text of that, or its bytes
    std::string field;            // map and unmap
    std::optional<Model> model;   // a load's source, once it has compiled
    std::vector<Action> actions;  // a stroke has many
    double ticks_per_second = 0;
    bool is_shown = false;
    std::optional<Subject> subject;

    [[nodiscard]] bool is_numbered() const {
        return kind == Kind::load || kind == Kind::reset || kind == Kind::close;
    }
    [[nodiscard]] bool awaits_compiler() const { return kind == Kind::load && !model; }
    [[nodiscard]] bool ends_the_run() const { return is_numbered() && !awaits_compiler(); }
};

// Both throw InputError.
Request parse_request(std::string_view message);
Request parse_map_request(std::string_view message);

}  // namespace shoal::lab
