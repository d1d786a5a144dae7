#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/output.hpp"
#include "io/reports.hpp"

namespace shoal::cli {

void bench(const Options& options) {
    const auto steps = count_of("--steps", options.steps, 0);
    const std::uint64_t seeds = options.seeds.empty() ? 5 : whole_number("--seeds", options.seeds, 1);
    RunOptions settings = run_options(options);
    add_maps(settings, options);
    const Model model = load_model(options.model, options);

    std::vector<io::Trial> trials;
    ProgressBar bar("seed", seeds);
    for (settings.seed = 1; settings.seed <= seeds; ++settings.seed) {
        const Stopwatch stopwatch;
        Simulation simulation(model, settings);
        const double setup_ms = stopwatch.ms();
        while (simulation.tick() < steps && simulation.step()) {
        }
        const io::Timing timing{setup_ms, stopwatch.ms() - setup_ms};
        trials.push_back({timing, io::monitor_columns(simulation.declarations()),
                          io::monitor_cells(simulation.declarations(), simulation.monitors())});
        bar.show(settings.seed);
    }
    bar.erase();
    io::print(io::bench_report(model, trials));
}

}  // namespace shoal::cli
