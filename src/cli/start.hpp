// What `run` and `render` share: a simulation, begun or resumed.
#pragma once

#include "cli/interventions.hpp"

namespace shoal::cli {

struct Started {
    Model model;
    Simulation simulation;
    double setup_ms;
};

Started start(const Options& options, const Interventions& interventions);

// Throws InputError if a resumed run is already beyond its last tick.
void check_not_past(const Simulation& simulation, std::int64_t steps);

}  // namespace shoal::cli
