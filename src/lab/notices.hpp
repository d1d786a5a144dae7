// What the engine tells a page. docs/lab-formats.md describes the messages.
#pragma once

#include <deque>
#include <functional>

#include "shoal/simulation.hpp"

namespace shoal::lab {

struct Message {
    std::string bytes;
    bool is_frame = false;
};

// Any thread may call it.
using Send = std::function<void(Message)>;

// The shipped model that the lab opens on, unless it is given another.
inline constexpr const char* usual_opening = "boids";

// A model that a page may open. Only the file named on the command line has a path.
struct Entry {
    std::string name;
    std::string source;
    std::string path;       // as it was typed
    std::string real_path;  // the same however it was typed
};

enum class Phase : std::uint8_t { empty, starting, running, paused, finished, failed, stopped };

struct State {
    std::int64_t run = 0;
    Phase phase = Phase::empty;
    bool is_slow = false;

    bool operator==(const State&) const = default;
};

enum class ProblemKind : std::uint8_t { compile, run, request };

std::string hello_notice(const Entry& opening);
std::string file_notice(const std::string& source);
std::string state_notice(const State& state);
std::string problem_notice(std::int64_t run, ProblemKind kind, const std::exception& error);

// A text did not compile. The names that it declares go along, for the editor.
std::string mistakes_notice(std::int64_t run, const std::string& source, const std::exception& mistakes);

struct MapAnswer {
    std::optional<std::string> refusal;
    std::vector<std::string> warnings;
};

std::string map_notice(std::int64_t run, const std::string& field, const std::string& name,
                       const MapAnswer& answer);

// What the model's `show` has printed.
std::string shown_notice(std::int64_t run, const std::deque<std::string>& lines);

// A run begins. The model's text goes along only if it is new.
std::string model_notice(std::int64_t run, const Model& model, bool is_new, const RunOptions& options,
                         const Maps& from_page);

}  // namespace shoal::lab
