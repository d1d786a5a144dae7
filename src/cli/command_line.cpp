// The commands and their options, as the user types them.
#include <CLI/CLI.hpp>

#include "base/text.hpp"
#include "cli/commands.hpp"

namespace shoal::cli {
namespace {

constexpr const char* model_help = "A .pet file, or the name of a shipped model (see `shoal models`)";

// A shell gives an empty value for a variable that is not set, and that would pass for an option that was
// left out. Older options do take it so, and scripts may rely on that, so only new ones refuse it.
std::string refuse_empty(const std::string& text) {
    return text.empty() ? "its value is empty" : "";
}

void add_compile_options(CLI::App& command, Options& options) {
    command
        .add_option("--topology", options.topology, "A HASH globals.json, in place of the model's `world:`")
        ->type_name("FILE");
    command.add_option("--lanes", options.lanes, "1, 2, 4 or 8 (default: the processor's width)")
        ->type_name("W");
    command.add_flag("--reference", options.reference, "Use the slow reference interpreter");
}

void add_threads_option(CLI::App& command, Options& options) {
    command.add_option("--threads", options.threads, "Default: the cores that the process may use")
        ->type_name("T");
}

void add_resource_options(CLI::App& command, Options& options) {
    add_threads_option(command, options);
    command
        .add_option("--max-memory", options.max_memory,
                    "For agents, such as 8G (default: 3/4 of what there is)")
        ->type_name("SIZE");
}

void add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values, const char* form,
                  const char* help) {
    command.add_option(name, values, std::string(help) + "; may be repeated")
        ->type_name(form)
        ->allow_extra_args(false);
}

void add_map_option(CLI::App& command, Options& options) {
    add_repeated(command, "--map", options.maps, "FIELD=FILE",
                 "Before setup, fill a patch field from a .png, .asc, .csv or .txt");
}

void add_run_options(CLI::App& command, Options& options) {
    command.add_option("MODEL", options.model, model_help)->required()->type_name("");
    command.add_option("--steps", options.steps, "Run at most N ticks (default: 1000)")
        ->type_name("N")
        ->each([&options](const std::string&) { options.has_steps = true; });
    add_repeated(command, "--set", options.settings, "NAME=VALUE", "Set a param");
    command.add_option("--preset", options.preset, "Start from one of the model's presets; --set wins")
        ->type_name("NAME");
    add_map_option(command, options);
    add_resource_options(command, options);
    add_compile_options(command, options);
}

void add_seed_and_force(CLI::App& command, Options& options) {
    command.add_option("--seed", options.seed, "Default: a fresh one, printed on stderr")->type_name("S");
    command.add_flag("--force", options.force, "Allow an existing output file to be replaced");
}

// These share one list, since their order on the command line matters.
void add_intervention(CLI::App& command, Options& options, const char* name, const char* form,
                      const std::string& help) {
    const auto keep = [&options, name](const std::string& text) {
        options.interventions.emplace_back(name, text);
    };
    command.add_option_function<std::string>(name, keep, help + " after that tick's row; may be repeated")
        ->type_name(form)
        ->trigger_on_parse();
}

void add_load_options(CLI::App& command, Options& options) {
    add_repeated(command, "--load", options.loads, "BREED=FILE",
                 "After setup, replace a breed of pets or links with a table's rows");
    add_repeated(command, "--replay", options.replays, "BREED=FILE",
                 "In place of stepping, show the next frame of those tracks at each tick");
    command.add_option("--frame", options.frame, "The frame that --load takes, and that --replay starts at")
        ->type_name("N")
        ->check(refuse_empty);
    add_repeated(command, "--column", options.columns, "FIELD=NAME",
                 "The column of those files that fills a field, or is `frame` or `id`");
}

void add_start_options(CLI::App& command, Options& options) {
    add_run_options(command, options);
    add_seed_and_force(command, options);
    add_intervention(command, options, "--brush", "TICK:X,Y", "Click there");
    add_intervention(command, options, "--press", "TICK:NAME", "Press that button");
    add_intervention(command, options, "--change", "TICK:NAME=VALUE", "Set a param");
    add_load_options(command, options);
    command
        .add_option("--resume", options.resume,
                    "Go on from a checkpoint, and with its files; MODEL may be left out")
        ->type_name("FILE");
    command.get_option("MODEL")->required(false);
}

void add_run(CLI::App& command, Options& options) {
    add_start_options(command, options);
    command.add_option("--every", options.every, "A row every K ticks; the first and last always have one")
        ->type_name("K");
    command.add_option("--out", options.out, "Write the rows there instead of to stdout")->type_name("FILE");
    command
        .add_option("--report", options.report, "Write the seed, params, timings and final digest as JSON")
        ->type_name("FILE");
    command.add_flag("--profile", options.profile, "Say on stderr where the time went, block by block");
    command.add_option("--agents", options.agents, "Write every pet at each row's tick, as .csv or .h5")
        ->type_name("FILE");
    command.add_option("--links", options.links, "Write every link at each row's tick, as .csv or .h5")
        ->type_name("FILE");
    command.add_option("--save", options.save, "Write a checkpoint at the end")->type_name("FILE");
    command.add_option("--save-every", options.save_every, "And every K ticks")->type_name("K");
    command.footer(
        "Threads, lanes and --reference never change a result.\n\nExample:\n"
        "  shoal run flocking --set vision=3 --steps 500 --every 50 --seed 1");
}

void add_sweep(CLI::App& command, Options& options) {
    add_run_options(command, options);
    add_seed_and_force(command, options);
    add_load_options(command, options);
    command.add_option("--design", options.design, "Try each row of a CSV whose columns are params")
        ->type_name("FILE")
        ->check(refuse_empty);
    add_repeated(command, "--vary", options.varied, "NAME=VALUES", "Try a,b,c or lo..hi:step");
    command.add_option("--seeds", options.seeds, "Runs for each set of values (default: 1)")->type_name("K");
    command.add_flag("--same-seeds", options.same_seeds, "Give every set of values the same seeds");
    command.add_option("--burn-in", options.burn_in, "Leave the first B ticks out of the means")
        ->type_name("B");
    command.add_flag("--sd", options.sd, "Add each monitor's standard deviation after the burn-in");
    CLI::Option* series =
        command.add_option("--series", options.series, "Write every run's monitors there, tick by tick")
            ->type_name("FILE")
            ->check(refuse_empty);
    command
        .add_option("--every", options.every, "In the series, a row every K ticks, and the first and last")
        ->type_name("K")
        ->needs(series);
    command
        .add_option("--out", options.out, "Write the rows there; the same command finishes a killed sweep")
        ->type_name("FILE");
    command.footer(
        "Under mpirun, the runs are spread over the ranks.\n\nExample:\n"
        "  shoal sweep vicsek --vary noise=0..5:0.5 --seeds 10 --burn-in 500 --out order.csv");
}

void add_render(CLI::App& command, Options& options) {
    add_start_options(command, options);
    command.add_option("--out", options.out, "A .png or .svg of the last tick, or a .gif or .mp4 of the run")
        ->required()
        ->type_name("FILE");
    command.add_option("--size", options.size, "WIDTHxHEIGHT, or the longer side, in pixels (default: 800)")
        ->type_name("SIZE");
    command.add_flag("--trails", options.trails, "Draw motion trails");
    command.add_flag("--rings", options.rings, "Draw the rings that the model's view declares");
    command.add_option("--every", options.every, "A frame every K ticks")->type_name("K");
    command.add_option("--from", options.from, "Start the film at that tick, to skip a burn-in")
        ->type_name("TICK");
    command
        .add_option("--background", options.background,
                    "A name such as white, or #rrggbb, in place of the model's")
        ->type_name("COLOUR");
    command.preparse_callback([&options](std::size_t) { options.is_watched = true; });
    command.add_option("--fps", options.fps, "Frames a second (default: 25)")->type_name("F");
    command.footer("Example:\n  shoal render boids --steps 300 --trails --out boids.mp4");
}

void add_hash(CLI::App& command, Options& options) {
    command.add_option("PROJECT", options.project, "The folder that holds src/")->required()->type_name("");
    command.add_option("--out", options.out, "Run k goes to DIR/k/json_state.json and DIR/k/globals.json")
        ->required()
        ->type_name("DIR");
    CLI::Option* steps =
        command
            .add_option("--steps", options.steps, "Write N frames, the first agents included (default: 1000)")
            ->type_name("N");
    command.add_option("--experiment", options.experiment, "Make the runs of that entry of experiments.json")
        ->type_name("NAME")
        ->excludes(steps);
    add_repeated(command, "--set", options.settings, "PATH=VALUE", "Set a global, by its dotted path");
    add_seed_and_force(command, options);
    command.footer("A project's scripts are trusted code, and are not sandboxed.");
}

void add_check(CLI::App& command, Options& options) {
    command.add_option("MODEL", options.models, model_help)->required()->type_name("");
    add_compile_options(command, options);
}

void add_explain(CLI::App& command, Options& options) {
    command.add_option("MODEL", options.model, model_help)->required()->type_name("");
    command.add_flag("--ir", options.show_ir, "Print the compiler's intermediate code instead");
    add_compile_options(command, options);
}

void add_bench(CLI::App& command, Options& options) {
    add_run_options(command, options);
    command.add_option("--seeds", options.seeds, "Run seeds 1 to K (default: 5)")->type_name("K");
}

void add_models(CLI::App& command, Options& options) {
    command.add_option("NAME", options.model, "The model to print")->type_name("");
}

void add_lab(CLI::App& command, Options& options) {
    command
        .add_option("MODEL", options.model,
                    "A .pet file to follow as it is saved, or a shipped model (default: boids)")
        ->type_name("");
    command.add_option("--port", options.port, "Default: 7462, or any free one; 0 is any free one")
        ->type_name("P");
    command.add_flag("--no-open", options.no_open, "Only print the address; do not start a browser");
    add_repeated(command, "--allow-origin", options.allowed_origins, "ORIGIN",
                 "Also serve a proxy's pages, such as https://hub.example.org");
    add_map_option(command, options);
    add_resource_options(command, options);
}

void add_neighbors(CLI::App& command, Options& options) {
    command.add_option("AGENTS", options.agents, "A JSON array of agents, such as init.json")
        ->required()
        ->type_name("");
    command.add_option("--topology", options.topology, "A HASH globals.json")->required()->type_name("FILE");
    command.add_option("--set", options.settings, "Set topology.distance_function or topology.search_radius")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_threads_option(command, options);
}

void add_commands(CLI::App& app, Options& options) {
    const auto add = [&](const char* name, const char* summary,
                         void (*command)(const Options&)) -> CLI::App& {
        const auto call = [command, &options] { command(options); };
        return *app.add_subcommand(name, summary)->group("Commands")->callback(call);
    };
    add_run(add("run", "Run a model, and print its monitors as CSV", run), options);
    add_sweep(add("sweep", "Run many seeds and param values, and print a row for each", sweep), options);
    add_render(add("render", "Draw a run as a picture or a film", render), options);
    add_check(add("check", "Compile models without running them", check), options);
    add_explain(add("explain", "Say which blocks run on threads and lanes, and why the rest do not", explain),
                options);
    add_bench(add("bench", "Time a model over several seeds, and print the medians as JSON", bench), options);
    add_models(add("models", "List the shipped models, or print one's source", models), options);
    add_lab(add("lab", "Play with models in a browser", lab), options);
    add_hash(add("hash", "Run a HASH project's JavaScript behaviours", hash), options);
    add("completion", "Print a completion script for bash or zsh", completion);
    add_neighbors(add("neighbors", "Print each HASH agent's neighbours as JSON", neighbors), options);
}

// CLI11 says what it could not use, but not what may have been meant.
std::string complaint(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App* command = app.get_subcommands().empty() ? &app : app.get_subcommands().front();
    std::vector<std::string> known;
    for (const CLI::Option* option : command->get_options()) known.push_back(option->get_name());
    for (const CLI::App* sub : command->get_subcommands({})) known.push_back(sub->get_name());
    const std::vector<std::string> unused = app.remaining(true);
    std::string text = unused.empty() ? error.what() : "`" + unused.front() + "` was not expected here";
    if (const std::size_t end = text.find(": At Most 1"); end != std::string::npos)
        text = text.substr(0, end) + " is given more than once";
    if (const std::string guess = unused.empty() ? "" : did_you_mean(unused.front(), known); !guess.empty())
        text += "; " + guess;
    return text + "\nSee `shoal " + (command == &app ? "" : command->get_name() + " ") + "--help`.";
}

}  // namespace

void parse_and_run(int argc, char** argv) {
    CLI::App app("Shoal runs spatial agent-based models, written in Pets, as machine code.", "shoal");
    app.set_version_flag("--version", std::string("shoal ") + version());
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(28);
    Options options;
    add_commands(app, options);
    app.footer(
        "Start with `shoal lab` or `shoal run flocking`. Each command has its own --help.\n\n"
        "Exit status: 0 done, 1 run or output error, 2 compile error or bad input,\n70 a fault of Shoal's "
        "own, 130 interrupted.");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        throw InputError(complaint(app, error));
    }
    if (app.get_subcommands().empty()) throw InputError("a command is needed\n\n" + app.help());
}

}  // namespace shoal::cli
