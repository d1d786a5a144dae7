// What `run` and `render` share: a simulation, begun or resumed.
#pragma once

#include "cli/interventions.hpp"
#include "cli/loads.hpp"
#include "io/bookmark.hpp"

namespace shoal::cli {

struct Resumed {
    std::optional<io::Bookmarks> bookmarks;
    bool is_branch;  // its seed, params or topology are not the checkpoint's
};

struct Started {
    Model model;
    Simulation simulation;
    double setup_ms;
    std::optional<Resumed> resumed;
    Maps maps;  // a resumed run has none
    std::optional<tracks::Playback> playback;

    // Runs a tick, or replays one. Says whether it did.
    bool step() { return tracks::advance(simulation, playback); }
};

// A command that names its model, and resumes from where it saves, can be given again and again. It starts
// the run if there is no checkpoint yet.
bool is_repeatable(const Options& options);
bool resumes(const Options& options);

Started start(const Options& options, const Interventions& interventions);

// Such as "--steps ends the run at tick 100".
std::string why_it_ends(const Started& started, std::int64_t last_tick);

// Throws InputError if a resumed run is already beyond its last tick.
void check_not_past(const Simulation& simulation, std::int64_t steps);

}  // namespace shoal::cli
