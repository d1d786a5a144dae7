// What `run` and `render` share: a simulation, begun or resumed, and the clicks that it is to get.
#pragma once

#include "cli/commands.hpp"

namespace shoal::cli {

struct Started {
    Model model;
    Simulation simulation;
    double setup_ms;
};

Started start(const Options& options);

// Throws InputError if a resumed run is already beyond its last tick.
void check_not_past(const Simulation& simulation, std::int64_t steps);

class Clicks {
public:
    explicit Clicks(const std::vector<std::string>& texts);

    // Those of the simulation's tick.
    void make(Simulation& simulation) const;

private:
    std::multimap<std::int64_t, std::pair<double, double>> points_;
};

}  // namespace shoal::cli
