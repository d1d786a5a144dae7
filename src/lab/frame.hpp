// The engine's one binary message: a picture of the run, and what has happened since the last one.
#pragma once

#include "lab/change.hpp"
#include "shoal/simulation.hpp"

namespace shoal::lab {

struct Moment {
    std::int64_t run = 0;
    std::int64_t tick = 0;
    std::optional<Subject> subject;  // what was looked for
    std::optional<Inspection> inspected;
    std::optional<std::vector<PlotData>> plots;  // unless the page keeps those that it has
};

// What has happened since the last frame. A row is a tick, and then the monitors' columns.
struct Record {
    std::vector<double> latest;  // the row as it would be now, after its tick's changes
    std::vector<double> rows;
    std::vector<Change> changes;
    std::map<std::int64_t, Vec> trail;  // the traced point, by tick
};

std::string frame_of(const Scene& scene, const Moment& moment, const Record& record);

}  // namespace shoal::lab
