#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/globals.hpp"
#include "io/output.hpp"
#include "shoal/neighbor_index.hpp"

namespace shoal::cli {
namespace {

Topology topology_for(const Options& options, const Params& settings) {
    io::Globals globals = io::read_globals(io::JsonFile::read(options.topology));
    for (const std::string& warning : globals.warnings) note(warning);
    for (const auto& [key, value] : settings) {
        const auto& text = std::get<std::string>(value);
        const std::optional<Metric> metric = metric_named(lowercase(text));
        const double radius = parse_number(text).value_or(-1);
        if (key == "topology.distance_function" && metric) {
            globals.topology.metric = *metric;
            globals.names_its_metric = true;
        } else if (key == "topology.search_radius" && radius >= 0) {
            globals.topology.search_radius = radius;
        } else {
            throw InputError(
                fmt::format("cannot set `{}` to `{}`; --set takes topology.distance_function=NAME or "
                            "topology.search_radius=R",
                            key, text));
        }
    }
    if (!globals.names_its_metric) note(std::string(io::default_metric_note));
    return globals.topology;
}

}  // namespace

void neighbors(const Options& options) {
    const RunOptions settings = run_options(options);
    const Topology topology = topology_for(options, settings.params);
    const std::vector<io::HashAgent> agents = io::read_agents(io::JsonFile::read(options.agents));

    std::vector<Vec> positions;
    std::vector<std::size_t> agent_at;
    std::vector<std::string> ids;
    for (const io::HashAgent& agent : agents) {
        if (agent.position) {
            positions.push_back(*agent.position);
            agent_at.push_back(ids.size());
        }
        ids.push_back(io::json_string(agent.id));
    }
    const NeighborIndex index(topology, positions, settings.threads);
    std::vector<std::string> lists(agents.size());
    index.for_each_point([&](std::size_t point) {
        const std::optional<double>& own = agents[agent_at[point]].search_radius;
        const std::optional<double> radius = own ? own : topology.search_radius;
        if (!radius) return;
        std::string& list = lists[agent_at[point]];
        for (const std::size_t other : index.neighbors_of(point, *radius))
            list += (list.empty() ? "" : ", ") + ids[agent_at[other]];
    });

    std::string json = "{";
    for (std::size_t n = 0; n < agents.size(); ++n)
        json += fmt::format("{}\n  {}: [{}]", n > 0 ? "," : "", ids[n], lists[n]);
    io::print(json + "\n}\n");
}

}  // namespace shoal::cli
