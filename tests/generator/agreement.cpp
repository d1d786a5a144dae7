#include <fmt/ranges.h>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "generator/generator.hpp"
#include "io/rows.hpp"

namespace shoal::test {
namespace {

// The plots, labels and lines, in an order that does not depend on how the pets are stored.
std::string look_at(Simulation& simulation) {
    std::string text;
    for (const PlotData& plot : simulation.plots())
        text += fmt::format("plot {} at {}\n", fmt::join(plot.heights, " "), fmt::join(plot.places, " "));
    Scene scene;
    simulation.draw(scene);
    std::map<std::uint32_t, Label> labels;
    for (const Label& label : scene.pet_labels) labels[scene.sprites[label.owner].id] = label;
    for (const auto& [id, label] : labels)
        text += fmt::format("{}:{} ", id,
                            label.word < 0 ? number_text(label.number) : scene.label_words[label.word]);
    return text + fmt::format("and {} lines\n", scene.links.size());
}

std::string last_line_of(const std::string& text) {
    return text.substr(text.rfind('\n') + 1);
}

// Every row, plot and shown line, and then the digest or the run error.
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
            if (!model.declarations().plots.empty()) told += look_at(simulation);
            if (simulation.tick() % 2 == 1 && !model.declarations().buttons.empty()) simulation.press("poke");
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

    // A plot may fail where the run alone would not, so only a digest must be the same unwatched.
    const std::string digest = last_line_of(expected);
    const bool has_digest = digest.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (!has_digest || source.find("\nplots:") == std::string::npos) return std::nullopt;
    const std::string unwatched =
        story(source, seed, {.reference = true, .is_watched = false}, 1, /*resumes=*/false);
    if (last_line_of(unwatched) == digest) return std::nullopt;
    return fmt::format("when it is watched, it gives\n{}\nbut unwatched\n{}", expected, unwatched);
}

}  // namespace shoal::test
