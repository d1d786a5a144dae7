// HASH's files: the `topology` of a globals.json, and the agents of an init.json.
#pragma once

#include "io/json.hpp"
#include "shoal/topology.hpp"

namespace shoal::io {

inline constexpr std::string_view default_metric_note =
    "note: distances are euclidean, as in hEngine; for hCore's default, add --set "
    "topology.distance_function=conway";

struct Globals {
    Topology topology;  // always of three dimensions
    bool names_its_metric = false;
    std::vector<std::string> warnings;
};

// Throws InputError with the line, column and key, as read_agents() does.
Globals read_globals(const JsonFile& file);

struct HashAgent {
    std::string id;
    std::optional<Vec> position;
    std::optional<double> search_radius;
};

std::vector<HashAgent> read_agents(const JsonFile& file);

}  // namespace shoal::io
