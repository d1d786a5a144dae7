#include <fmt/format.h>

#include "cli/abort_report.hpp"
#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "io/hash_job.hpp"
#include "io/modules.hpp"

namespace shoal::cli {

void hash(const Options& options) {
    hash::Job job{.project = options.project,
                  .out = options.out,
                  .force = options.force,
                  .steps = count_of("--steps", options.steps, 0),
                  .seed = seed_of(options)};
    if (!options.experiment.empty()) job.experiment = options.experiment;
    for (const std::string& setting : options.settings) {
        const auto [path, value] = name_and_value("--set", "path=value", setting);
        job.settings[path] = value;
    }

    std::unique_ptr<ProgressBar> bar;
    job.say = [&](const std::string& text) {
        if (bar) bar->erase();
        note(text);
    };
    job.on_frame = [&](std::int64_t done, std::int64_t total) {
        if (!bar) bar = std::make_unique<ProgressBar>("step", total);
        bar->show(done);
    };
    job.uninterrupted = [](const std::function<void()>& work) {
        defer_interrupts();
        work();
        allow_interrupts();
    };

    explain_javascript_aborts();
    const auto run_job = reinterpret_cast<decltype(&shoal_run_hash)>(
        io::load_function("hash", "shoal_run_hash", "run HASH projects"));
    if (options.seed.empty()) note(fmt::format("seed: {}", job.seed));
    run_job(job);
}

}  // namespace shoal::cli
