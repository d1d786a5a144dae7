#include "base/threads.hpp"
#include "generator/generator.hpp"
#include "io/rows.hpp"

namespace shoal::test {
namespace {

// Every row and shown line, and then the digest or the run error.
std::string story(const std::string& source, std::uint64_t seed, const CompileOptions& options, int threads,
                  bool resumes) {
    const Model model = Model::from_source(source, "generated.pet", options);
    std::string told;
    try {
        const auto show = [&](const std::string& line) { told += line + '\n'; };
        const RunOptions run{.seed = seed, .threads = threads, .show = show};
        Simulation simulation(model, run);
        while (simulation.tick() < 4 && simulation.step()) {
            told += io::csv_row(simulation.tick(),
                                io::monitor_cells(simulation.declarations(), simulation.monitors()));
            if (simulation.tick() == 2) simulation.click(1.25, 1);
            if (simulation.tick() == 3 && resumes)
                simulation = Simulation::resume(model, simulation.checkpoint(), run);
        }
        return told + fmt::format("{:016x}", simulation.digest());
    } catch (const RunError& error) {
        return told + error.what();
    }
}

}  // namespace

// Each model gets two widths, thread counts and task sizes; the seeds go through all the combinations. One of
// the two runs goes through a checkpoint.
std::optional<std::string> disagreement(const std::string& source, std::uint64_t seed) {
    const std::string expected = story(source, seed, {.reference = true}, 1, /*resumes=*/false);
    const std::array<int, 4> thread_counts = {1, 2, 7, 3};
    const std::array<std::size_t, 5> task_sizes = {1, 5, 16, 67, SIZE_MAX};
    for (const std::uint64_t turn : {seed, seed + 1 + seed / 4 % 3}) {
        const int lanes = 1 << (turn % 4);
        const int threads = thread_counts[(turn + seed / 12) % 4];
        const std::size_t task_size = task_sizes[turn % 5];
        const TaskSizeLimit limit(task_size);
        const std::string told = story(source, seed, {.lanes = lanes}, threads, /*resumes=*/turn == seed);
        if (told == expected) continue;
        return fmt::format("the interpreter gives\n{}\nbut {} lanes on {} threads, in tasks of {}, give\n{}",
                           expected, lanes, threads, task_size, told);
    }
    return std::nullopt;
}

}  // namespace shoal::test
