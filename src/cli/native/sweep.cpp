#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/loads.hpp"
#include "cli/native/sweep_files.hpp"
#include "cli/progress.hpp"
#include "io/globals.hpp"
#include "sweep/design_file.hpp"
#include "sweep/launch.hpp"
#include "sweep/lines.hpp"
#include "sweep/workers.hpp"

namespace shoal::cli {
namespace {

using sweep::Design;
using sweep::Journal;

// Each param gets its values in one way: from --set, --vary or the design.
void add_varied(Design& design, const Options& options) {
    const auto is_set_or_varied = [&](const std::string& name) {
        return design.options.params.contains(name) ||
               std::ranges::count(design.varied, name, &sweep::Varied::name) > 0;
    };
    for (const std::string& text : options.varied) {
        sweep::Varied varied = sweep::parse_varied(text, design.model);
        if (is_set_or_varied(varied.name))
            throw InputError(fmt::format("`{}` is varied, and also set or varied again", varied.name));
        design.varied.push_back(std::move(varied));
    }
    for (const sweep::Varied& column : design.points.columns()) {
        if (!is_set_or_varied(column.name)) continue;
        throw InputError(
            fmt::format("`{}` is a column of {}, and is also set or varied", column.name, options.design));
    }
}

Design design_of(const Options& options, const Model& model, const sweep::Points& points, std::uint64_t seed,
                 const sweep::Ranks* ranks) {
    Design design{.model = model,
                  .options = run_options(options),
                  .points = points,
                  .seeds = options.seeds.empty() ? 1 : count_of("--seeds", options.seeds, 1),
                  .has_same_seeds = options.same_seeds,
                  .steps = count_of("--steps", options.steps, 0),
                  .burn_in = count_of("--burn-in", options.burn_in, 0),
                  .has_sd = options.sd,
                  .series_every = options.series.empty() ? 0 : count_of("--every", options.every, 1)};
    add_varied(design, options);
    std::ignore = model.resolve_params(design.options.params, design.options.preset);
    design.options.seed = seed;
    const bool is_quiet = ranks != nullptr && ranks->own() > 0;
    add_maps(design.options, options, is_quiet);
    Simulation::check_maps(model, design.options.maps);
    if (ranks != nullptr) {
        design.ranks_on_node = ranks->count_on_node();
        if (design.options.threads == 0) design.options.threads = 1;
    }
    design.loader = loader_for(options, model.declarations(), design.options.threads);
    design.steps = last_tick_of(options, design.try_files(is_quiet ? nullptr : note));
    design.fix_monitor_columns();
    return design;
}

// For the ranks after the first, which has already printed the warnings of the model and of its topology.
Model compile_quietly(const std::string& source, const Options& options) {
    std::optional<Topology> topology;
    if (!options.topology.empty()) topology = io::read_globals(io::JsonFile::read(options.topology)).topology;
    return Model::from_source(source, options.model, compile_options(options, topology));
}

void note_failures(const std::vector<std::string>& rows, const Design& design) {
    std::size_t failed = 0;
    std::size_t over_share = 0;
    for (const std::string& row : rows) {
        const std::string error = sweep::error_in(row, design);
        if (!error.empty()) ++failed;
        if (error == sweep::over_memory_share) ++over_share;
    }
    if (failed == 0) return;
    note(fmt::format("warning: {} of {} runs failed; the `error` column says why", failed, rows.size()));
    if (over_share == 0) return;
    note(fmt::format(
        "note: {} of them ran out of memory. A run's share here is {:.3g} GB; --max-memory sets another",
        over_share, static_cast<double>(design.memory_share()) / 1e9));
}

// `ranks` becomes null once the others have been given their job.
void lead(const Options& options, sweep::Ranks*& ranks) {
    Model model = load_model(options.model, options);
    const std::unique_ptr<Journal> journal = journal_for(options);
    const Journal::Beginning* earlier = journal ? journal->earlier() : nullptr;
    if (earlier != nullptr) model = as_begun(model, earlier->version, earlier->model_source, options);
    const sweep::Points points =
        options.design.empty() ? sweep::Points() : sweep::read_points(options.design, model);
    const std::uint64_t seed = earlier != nullptr && options.seed.empty() ? earlier->seed : seed_of(options);
    const Design design = design_of(options, model, points, seed, ranks);
    if (design.burn_in > 0 && design.burn_in >= design.steps)
        note("warning: --burn-in covers every tick, so the means will be empty");

    SweepFiles files(options, design, journal.get());
    if (options.seed.empty()) note(fmt::format("seed: {}", design.options.seed));
    const std::vector<std::int64_t> runs = files.missing();
    std::int64_t done = design.runs() - std::ssize(runs);
    ProgressBar bar("run", design.runs(), done);
    const sweep::OnResult on_result = [&](const sweep::Result& result) {
        if (options.out.empty()) bar.erase();
        files.add(result);
        bar.show(++done);
    };
    defer_interrupts();
    if (ranks != nullptr) {
        sweep::lead_ranks(*std::exchange(ranks, nullptr), design, runs, on_result);
    } else {
        sweep::run_on_threads(design, runs, on_result);
    }
    bar.erase();
    files.finish();
    note_failures(files.rows(), design);
}

}  // namespace

void sweep(const Options& options) {
    sweep::Ranks* ranks = sweep::join_ranks();
    if (ranks != nullptr && ranks->own() > 0) {
        return sweep::serve_rank(*ranks, [&](const sweep::Job& job) {
            return design_of(options, compile_quietly(job.model_source, options), job.points, job.seed,
                             ranks);
        });
    }
    try {
        lead(options, ranks);
    } catch (const Error&) {
        if (ranks != nullptr) sweep::dismiss_ranks(*ranks);
        throw;
    }
}

}  // namespace shoal::cli
