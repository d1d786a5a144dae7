#include "sweep/row.hpp"

#include <fmt/format.h>

#include <limits>
#include <set>

#include "io/rows.hpp"
#include "sim/out_of_memory.hpp"
#include "sweep/mean.hpp"

namespace shoal::sweep {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

struct Outcome {
    std::int64_t ticks = 0;
    std::vector<io::Cell> last;
    std::vector<Mean> means;
};

void simulate(const Design& design, const RunOptions& options, Outcome& outcome) {
    Simulation simulation(design.model, options);
    const auto read = [&] { return io::monitor_cells(simulation.declarations(), simulation.monitors()); };
    while (outcome.ticks < design.steps && simulation.step()) {
        if (++outcome.ticks <= design.burn_in) continue;
        outcome.last = read();
        for (std::size_t n = 0; n < outcome.last.size(); ++n)
            outcome.means[n].add(io::cell_number(outcome.last[n]));
    }
    if (outcome.ticks <= design.burn_in) outcome.last = read();
}

// From a param's value or a monitor's.
template <class Variant>
Value value_of(const Variant& given) {
    return std::visit([](const auto& held) { return Value(held); }, given);
}

}  // namespace

std::vector<std::string> columns_of(const Design& design) {
    std::set<std::string> taken = {"run", "seed", "ticks", "error"};
    std::vector<std::string> columns = {"run", "seed"};
    const auto add = [&](const std::string& kind, const std::string& name) {
        columns.push_back(taken.insert(name).second ? name : kind + '.' + name);
    };
    for (const Varied& param : design.varied) add("param", param.name);
    columns.insert(columns.end(), {"ticks", "error"});
    for (const std::string& name : design.monitor_columns) {
        add("monitor", name);
        add("monitor", name + "_mean");
    }
    return columns;
}

Row row_of(const Design& design, std::int64_t run) {
    const RunOptions options = design.options_of(run);
    Row row{run, static_cast<std::int64_t>(options.seed)};
    for (const Varied& param : design.varied) row.push_back(value_of(options.params.at(param.name)));

    Outcome outcome{.means = std::vector<Mean>(design.monitor_columns.size())};
    try {
        simulate(design, options, outcome);
    } catch (const RunError& error) {
        const Diagnostic& failure = error.diagnostic();
        const bool is_out_of_memory = dynamic_cast<const OutOfMemory*>(&error) != nullptr;
        if (design.options.max_memory == 0 && is_out_of_memory) {
            row.insert(row.end(), {missing, std::string(over_memory_share)});
        } else {
            // Without the file's name, which would differ from place to place and could start a formula.
            row.insert(row.end(), {outcome.ticks, fmt::format("line {}: {}", failure.line, failure.message)});
        }
        row.insert(row.end(), 2 * outcome.means.size(), missing);
        return row;
    }

    row.insert(row.end(), {outcome.ticks, missing});
    for (std::size_t n = 0; n < outcome.means.size(); ++n)
        row.insert(row.end(), {value_of(outcome.last[n]), outcome.means[n].value()});
    return row;
}

}  // namespace shoal::sweep
