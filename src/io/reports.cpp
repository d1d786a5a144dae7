#include "io/reports.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

namespace shoal::io {
namespace {

using Report = nlohmann::ordered_json;

// Of the values that are not missing. NaN, which JSON writes as null, if all are.
template <class ValueOf>
double median(const std::vector<Trial>& trials, ValueOf value_of) {
    std::vector<double> values;
    for (const Trial& trial : trials) {
        if (const double value = value_of(trial); !std::isnan(value)) values.push_back(value);
    }
    if (values.empty()) return std::nan("");
    std::ranges::sort(values);
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

}  // namespace

std::string run_report(const Model& model, const Maps& maps, Simulation& simulation, Timing timing) {
    Report params = Report::object();
    for (const Param& param : model.declarations().params) {
        std::visit([&](const auto& value) { params[param.name] = value; },
                   simulation.params().at(param.name));
    }
    Report report = {{"version", version()},
                     {"model_sha256", model.sha256()},
                     {"seed", simulation.seed()},
                     {"params", params},
                     {"ticks", simulation.tick()},
                     {"compile_ms", model.compile_ms()},
                     {"setup_ms", timing.setup_ms},
                     {"steps_ms", timing.steps_ms},
                     {"digest", fmt::format("{:016x}", simulation.digest())}};
    for (const auto& [field, map] : maps) report["map_sha256"][field] = map.origin().sha256;
    return report.dump(2) + '\n';
}

std::string bench_report(const Model& model, const std::vector<Trial>& trials) {
    Report report = {{"compile_ms", model.compile_ms()},
                     {"setup_ms", median(trials, [](const Trial& trial) { return trial.timing.setup_ms; })},
                     {"steps_ms", median(trials, [](const Trial& trial) { return trial.timing.steps_ms; })}};
    const std::vector<std::string>& columns = trials.front().columns;
    for (std::size_t n = 0; n < columns.size(); ++n) {
        const double middle =
            median(trials, [&](const Trial& trial) { return cell_number(trial.monitors[n]); });
        Report& entry = report[report.contains(columns[n]) ? "monitor." + columns[n] : columns[n]];
        entry =
            std::holds_alternative<bool>(trials.front().monitors[n]) ? Report(middle >= 0.5) : Report(middle);
    }
    return report.dump() + '\n';
}

}  // namespace shoal::io
