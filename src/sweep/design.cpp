#include "sweep/design.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>

#include "base/mix.hpp"
#include "base/text.hpp"
#include "io/csv.hpp"
#include "io/rows.hpp"
#include "world/store.hpp"

namespace shoal::sweep {
namespace {

constexpr double most_runs = 1e7;
// A spreadsheet would round a number of twelve digits.
constexpr std::uint64_t seed_range = 90'000'000'000;

// Of the values that are not missing.
struct Mean {
    double sum = 0;
    double count = 0;

    void add(const io::Cell& cell) {
        const double value = io::cell_number(cell);
        if (std::isnan(value)) return;
        sum += value;
        ++count;
    }
};

struct Outcome {
    std::int64_t ticks = 0;
    std::string error;
    std::vector<io::Cell> last;
    std::vector<Mean> means;
};

void simulate(const Design& design, const RunOptions& options, Outcome& outcome) {
    Simulation simulation(design.model, options);
    const auto read = [&] { return io::monitor_cells(design.model.declarations(), simulation.monitors()); };
    while (outcome.ticks < design.steps && simulation.step()) {
        if (++outcome.ticks <= design.burn_in) continue;
        outcome.last = read();
        for (std::size_t n = 0; n < outcome.last.size(); ++n) outcome.means[n].add(outcome.last[n]);
    }
    if (outcome.ticks <= design.burn_in) outcome.last = read();
}

}  // namespace

std::int64_t Design::runs() const {
    auto count = static_cast<double>(seeds);
    for (const Varied& param : varied) count *= static_cast<double>(param.values.size());
    if (count > most_runs)
        throw InputError(
            fmt::format("that is {} runs, and a sweep has at most 10 million", number_text(count)));
    return static_cast<std::int64_t>(count);
}

RunOptions Design::options_of(std::int64_t run) const {
    RunOptions own = options;
    own.seed = mix(options.seed, 0) % seed_range + run;
    std::size_t place = (run - 1) / seeds;
    for (const auto& [name, values] : std::views::reverse(varied)) {
        own.params[name] = values[place % values.size()];
        place /= values.size();
    }
    return own;
}

std::size_t Design::memory_for_each() const {
    return world::default_memory_limit() / std::min<std::int64_t>(Threads().count(), runs());
}

std::string Design::header() const {
    std::set<std::string> taken = {"run", "seed", "ticks", "error"};
    const auto column = [&](const char* kind, const std::string& name) {
        return taken.insert(name).second ? ',' + name : fmt::format(",{}.{}", kind, name);
    };
    std::string text = "run,seed";
    for (const Varied& param : varied) text += column("param", param.name);
    text += ",ticks,error";
    for (const std::string& name : io::monitor_columns(model.declarations())) {
        text += column("monitor", name);
        text += column("monitor", name + "_mean");
    }
    return text + '\n';
}

std::string Design::row_of(std::int64_t run) const {
    const RunOptions own = options_of(run);
    Outcome outcome{.means = std::vector<Mean>(io::monitor_columns(model.declarations()).size())};
    try {
        simulate(*this, own, outcome);
    } catch (const RunError& failure) {
        // Without the file's name, which would differ from place to place and could start a formula.
        outcome.error = fmt::format("line {}: {}", failure.diagnostic().line, failure.diagnostic().message);
    }

    std::string row = fmt::format("{},{}", run, own.seed);
    for (const Varied& param : varied) row += ',' + io::param_text(own.params.at(param.name));
    row += fmt::format(",{},{}", outcome.ticks, io::csv_cell(outcome.error));
    for (std::size_t n = 0; n < outcome.means.size(); ++n) {
        const auto [sum, count] = outcome.means[n];
        row += outcome.error.empty()
                   ? fmt::format(",{},{}", io::cell_text(outcome.last[n]), io::cell_text(sum / count))
                   : ",,";
    }
    return row + '\n';
}

bool Design::tells_of_failure(const std::string& row) const {
    std::vector<std::string> cells;
    io::CsvReader(row, ',').read(cells);
    return !cells.at(3 + varied.size()).empty();
}

std::int64_t run_of(const std::string& row) {
    return std::strtoll(row.c_str(), nullptr, 10);
}

}  // namespace shoal::sweep
