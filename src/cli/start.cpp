#include "cli/start.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/progress.hpp"
#include "io/checkpoints.hpp"
#include "io/paths.hpp"

namespace shoal::cli {
namespace {

void check_has_links(const Options& options, const Model& model) {
    if (!options.links.empty() && model.declarations().links.empty())
        throw InputError("--links has nothing to write, since the model declares no breed under `links:`");
}

Model model_to_resume(const Options& options, const Checkpoint& saved, const CompileOptions& compile) {
    if (options.model.empty()) return Model::from_source(saved.source, options.resume, compile);
    Model model = as_begun(Model::load(options.model, compile), saved.version, saved.source, options);
    if (model.source() == saved.source) return model;
    throw InputError(
        fmt::format("{} is of another model than {}, or of another version of its text\nLeave the model "
                    "out to go on with the text that was saved.",
                    options.resume, options.model));
}

// A repeatable command keeps those that it began the run with.
void refuse_options_of_setup(const Options& options) {
    if (!options.loads.empty() && !is_repeatable(options))
        throw InputError("--load follows setup, which a resumed run does not have");
    if (options.loads.empty() && !(options.frame.empty() && options.columns.empty()))
        throw InputError("--frame and --column serve --load, which a resumed run does not have");
    if (!options.maps.empty() && !is_repeatable(options))
        throw InputError(
            "--map comes before setup, which a resumed run does not have; the checkpoint holds the patches");
}

Started resume(const Options& options, const Interventions& interventions) {
    refuse_options_of_setup(options);
    RunOptions settings = run_options(options);
    Checkpoint saved = io::read_checkpoint(options.resume);
    const std::uint64_t seed = options.seed.empty() ? saved.seed : seed_of(options);
    CompileOptions compile = compile_options(options);
    const bool has_other_topology = compile.topology && compile.topology != saved.topology;
    Resumed resumed{.bookmarks = io::read_bookmarks(options.resume),
                    .is_branch = seed != saved.seed || has_other_topology};
    saved.seed = seed;
    if (!compile.topology) compile.topology = saved.topology;
    const Model model = model_to_resume(options, saved, compile);
    show_warnings(model);
    if (saved.version != version())
        note(fmt::format("note: {} is from Shoal {}, so the run may go on with other bits", options.resume,
                         saved.version));

    interventions.check(model);
    check_has_links(options, model);
    // A repeated command still has the --set that the run began with, which must not undo a later --change.
    for (const auto& [name, value] : interventions.changes_before(saved.tick)) settings.params[name] = value;

    const Stopwatch stopwatch;
    Simulation simulation = Simulation::resume(model, saved, settings);
    for (const auto& [name, value] : simulation.params()) {
        if (value == saved.params[name]) continue;
        resumed.is_branch = true;
        warn_if_setup_only(model.declarations(), name);
    }
    return {model, std::move(simulation), stopwatch.ms(), resumed};
}

Started begin_afresh(const Options& options, const Interventions& interventions) {
    if (options.model.empty())
        throw InputError("MODEL is required: a .pet file, or one of those that `shoal models` lists");
    RunOptions settings = run_options(options);
    settings.seed = seed_of(options);
    const Model model = load_model(options.model, options);
    settings.params = model.resolve_params(settings.params, settings.preset);
    interventions.check(model);
    check_has_links(options, model);
    const std::shared_ptr<const tracks::Loader> loader =
        loader_for(options, model.declarations(), settings.threads);
    add_maps(settings, options);
    if (options.seed.empty()) note(fmt::format("seed: {}", settings.seed));

    const Stopwatch stopwatch;
    Simulation simulation(model, settings);
    const double setup_ms = stopwatch.ms();
    std::optional<tracks::Playback> playback = loader ? loader->start(simulation, note) : std::nullopt;
    return {model, std::move(simulation), setup_ms, std::nullopt, settings.maps, std::move(playback)};
}

}  // namespace

bool is_repeatable(const Options& options) {
    return !options.model.empty() && io::are_one_file(options.resume, options.save);
}

bool resumes(const Options& options) {
    std::error_code error;
    const bool is_missing = !std::filesystem::exists(options.resume, error) && !error;
    return !options.resume.empty() && !(is_missing && is_repeatable(options));
}

Started start(const Options& options, const Interventions& interventions) {
    if (!options.replays.empty() && !options.resume.empty())
        throw InputError("a replay cannot be resumed; to start it later in its file, give --frame");
    if (resumes(options)) return resume(options, interventions);
    if (!options.resume.empty())
        note(fmt::format("note: there is no {} yet, so the run starts", options.resume));
    return begin_afresh(options, interventions);
}

std::string why_it_ends(const Started& started, std::int64_t last_tick) {
    const bool is_last_frame = started.playback && started.playback->last_tick() == last_tick;
    return fmt::format("{} at tick {}", is_last_frame ? "the replay ends" : "--steps ends the run",
                       last_tick);
}

void check_not_past(const Simulation& simulation, std::int64_t steps) {
    if (simulation.tick() <= steps) return;
    throw InputError(fmt::format("the checkpoint is at tick {}, past --steps {}, which counts from tick 0",
                                 simulation.tick(), steps));
}

}  // namespace shoal::cli
