#include "sweep/design.hpp"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "base/mix.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "io/rows.hpp"
#include "world/memory_limit.hpp"

namespace shoal::sweep {
namespace {

// A spreadsheet would round a number of twelve digits.
constexpr std::uint64_t seed_range = 90'000'000'000;

// A run's series is held in memory until the run ends, and must fit in one of MPI's messages.
constexpr double most_series_values = 5e7;

// Only a param that needs a restart can be part of an array's size.
bool may_size_an_array(const Design& design, const std::string& name) {
    return std::ranges::find(design.model.declarations().params, name, &Param::name)->needs_restart;
}

// `params` has the values of that point.
std::vector<std::string> columns_for(const Design& design, std::size_t point, const Params& params) {
    try {
        return io::monitor_columns(design.model.declarations_for(params, design.options.preset));
    } catch (const RunError& error) {
        if (design.points.columns().empty()) throw;
        const Diagnostic& failure = error.diagnostic();
        throw InputError(fmt::format("with point {} of the design, the model fails at line {}: {}", point + 1,
                                     failure.line, failure.message));
    }
}

// Tries the values of the varied params from the nth on. `change` is what sets `params` apart from the first
// run.
void check_columns_from(const Design& design, std::size_t point, Params& params, std::size_t n,
                        const std::string& change) {
    if (n == design.varied.size()) {
        if (columns_for(design, point, params) == design.monitor_columns) return;
        throw InputError(fmt::format(
            "{} would change the size of a monitor that is an array, but every row needs the same "
            "columns; make a sweep for each size",
            change));
    }
    const auto& [name, values] = design.varied[n];
    const std::size_t count = may_size_an_array(design, name) ? values.size() : 1;
    for (std::size_t place = 0; place < count; ++place) {
        params[name] = values[place];
        check_columns_from(design, point, params, n + 1,
                           place > 0 ? fmt::format("varying `{}`", name) : change);
    }
}

void check_columns_of_points(const Design& design, Params params) {
    std::vector<std::string> sizing;
    for (const Varied& column : design.points.columns()) {
        if (may_size_an_array(design, column.name)) sizing.push_back(column.name);
    }
    std::set<std::vector<ParamValue>> tried;
    for (std::size_t point = design.points.first(); point < design.points.end(); ++point) {
        design.points.set_params(point, params);
        std::vector<ParamValue> values;
        values.reserve(sizing.size());
        for (const std::string& name : sizing) values.push_back(params.at(name));
        if (tried.insert(std::move(values)).second)
            check_columns_from(design, point, params, 0, fmt::format("point {} of the design", point + 1));
    }
}

void check_series_size(const Design& design) {
    const std::int64_t later_rows = design.steps / design.series_every;
    const auto width = static_cast<double>(design.monitor_columns.size() + 2);
    const double values = (static_cast<double>(later_rows) + 1) * width;
    if (values <= most_series_values) return;
    throw InputError(
        fmt::format("a run's series could have {} values, and the limit is 50 million; "
                    "raise `every`, or lower `steps`",
                    number_text(values)));
}

}  // namespace

std::int64_t Design::runs() const {
    double count = static_cast<double>(seeds) * static_cast<double>(points.count());
    for (const Varied& param : varied) count *= static_cast<double>(param.values.size());
    if (count > most_runs)
        throw InputError(
            fmt::format("that is {} runs, and a sweep has at most 10 million", number_text(count)));
    return static_cast<std::int64_t>(count);
}

std::int64_t Design::first_run() const {
    const auto runs_of_a_point = runs() / static_cast<std::int64_t>(points.count());
    return static_cast<std::int64_t>(points.first()) * runs_of_a_point + 1;
}

std::optional<tracks::Playback> Design::try_files(const tracks::Loader::Note& note) const {
    if (!loader) return std::nullopt;
    RunOptions trial = options_of(first_run());
    trial.show = [](const std::string&) {};
    try {
        Simulation simulation(model, trial);
        return loader->start(simulation, note);
    } catch (const RunError&) {
        // That is for the run's own row to report, but the length of a replay must be known now.
        if (!loader->replays().empty()) throw;
        return std::nullopt;
    }
}

std::vector<std::string> Design::file_hashes() const {
    std::vector<std::string> hashes;
    for (const auto& [field, map] : options.maps) hashes.push_back(map.origin().sha256);
    if (!loader) return hashes;
    for (const std::deque<tracks::BreedFile>* files : {&loader->loads(), &loader->replays()}) {
        for (const tracks::BreedFile& file : *files) hashes.push_back(file.sha256());
    }
    return hashes;
}

void Design::fix_monitor_columns() {
    const Params params = options_of(first_run()).params;
    monitor_columns = columns_for(*this, points.first(), params);
    if (has_series()) check_series_size(*this);
    if (std::ranges::any_of(model.declarations().monitors, &Monitor::is_array))
        check_columns_of_points(*this, params);
}

std::vector<std::string> Design::swept_params() const {
    std::vector<std::string> names;
    names.reserve(points.columns().size() + varied.size());
    for (const Varied& column : points.columns()) names.push_back(column.name);
    for (const Varied& param : varied) names.push_back(param.name);
    return names;
}

RunOptions Design::options_of(std::int64_t run) const {
    RunOptions own = options;
    own.seed = mix(options.seed, 0) % seed_range + (has_same_seeds ? (run - 1) % seeds + 1 : run);
    if (own.max_memory == 0) own.max_memory = memory_share();
    std::size_t place = (run - 1) / seeds;
    for (const auto& [name, values] : std::views::reverse(varied)) {
        own.params[name] = values[place % values.size()];
        place /= values.size();
    }
    points.set_params(place, own.params);
    return own;
}

std::size_t Design::memory_share() const {
    const auto at_once = [&](int workers) {
        return static_cast<int>(std::min<std::int64_t>(workers, runs()));
    };
    if (ranks_on_node > 0) return world::memory_limit_among(at_once(ranks_on_node));
    // By cores and not by threads, so that whether a run fits does not hang on `--threads`.
    return world::memory_limit_among(1) / at_once(Threads().count());
}

}  // namespace shoal::sweep
