// The JSON that describes a run or a benchmark.
#pragma once

#include "io/rows.hpp"

namespace shoal::io {

struct Timing {
    double setup_ms = 0;
    double steps_ms = 0;
};

std::string run_report(const Model& model, const Maps& maps, Simulation& simulation, Timing timing);

struct Trial {
    Timing timing;
    std::vector<std::string> columns;
    std::vector<Cell> monitors;
};

// One line, with the median of each figure.
std::string bench_report(const Model& model, const std::vector<Trial>& trials);

}  // namespace shoal::io
