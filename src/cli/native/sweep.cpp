#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "io/globals.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"
#include "sweep/journal.hpp"
#include "sweep/launch.hpp"
#include "sweep/lines.hpp"
#include "sweep/workers.hpp"

namespace shoal::cli {
namespace {

using sweep::Design;
using sweep::Journal;

Design design_of(const Options& options, const Model& model, const sweep::Ranks* ranks) {
    Design design{.model = model,
                  .options = run_options(options),
                  .seeds = options.seeds.empty() ? 1 : count_of("--seeds", options.seeds, 1),
                  .steps = count_of("--steps", options.steps, 0),
                  .burn_in = count_of("--burn-in", options.burn_in, 0)};
    for (const std::string& text : options.varied) {
        sweep::Varied varied = sweep::parse_varied(text, model);
        if (design.options.params.contains(varied.name) ||
            std::ranges::count(design.varied, varied.name, &sweep::Varied::name) > 0) {
            throw InputError(fmt::format("`{}` is varied, and also set or varied again", varied.name));
        }
        design.varied.push_back(std::move(varied));
    }
    std::ignore = model.resolve_params(design.options.params, design.options.preset);
    add_maps(design.options, options, /*is_quiet=*/ranks != nullptr && ranks->own() > 0);
    Simulation::check_maps(model, design.options.maps);
    if (ranks != nullptr) {
        design.ranks_on_node = ranks->count_on_node();
        if (design.options.threads == 0) design.options.threads = 1;
    }
    design.fix_monitor_columns();
    return design;
}

// For the ranks after the first, which has already printed the warnings of the model and of its topology.
Model compile_quietly(const std::string& source, const Options& options) {
    std::optional<Topology> topology;
    if (!options.topology.empty()) topology = io::read_globals(io::JsonFile::read(options.topology)).topology;
    return Model::from_source(source, options.model, compile_options(options, topology));
}

// Null if the rows go to the standard output, a device or a pipe.
std::unique_ptr<Journal> journal_for(const std::string& out) {
    if (out.empty() || io::is_stream(out)) return nullptr;
    io::check_can_write(out, true);
    return std::make_unique<Journal>(out + ".partial");
}

// The rows, as they come and then in order: to a file through its journal, or else to a stream.
class Results {
public:
    Results(const Options& options, const Design& design, Journal* journal)
        : design_(design), path_(options.out), lines_(design.runs()), journal_(journal) {
        if (journal_ == nullptr) {
            stream_ = std::make_unique<io::RowWriter>(path_);
            stream_->add(sweep::header_line(design));
        } else if (const Journal::Beginning* earlier = journal_->earlier()) {
            resume(options, earlier->version);
        } else {
            check_outputs(options, {path_, record_path()});
            journal_->begin(design);
        }
    }

    [[nodiscard]] std::vector<std::int64_t> missing() const {
        std::vector<std::int64_t> runs;
        for (std::int64_t n = 0; n < std::ssize(lines_); ++n) {
            if (lines_[n].empty()) runs.push_back(n + 1);
        }
        return runs;
    }

    void add(const sweep::Row& row) {
        const std::string line = sweep::line_of(row);
        lines_.at(sweep::run_in(line) - 1) = line;
        if (journal_ != nullptr) return journal_->add(line);
        while (streamed_ < lines_.size() && !lines_[streamed_].empty()) stream_->add(lines_[streamed_++]);
        stream_->flush();
    }

    void finish() {
        if (journal_ != nullptr) {
            io::write_whole(record_path(), journal_->record());
            io::write_whole(path_, table());
            journal_->remove();
        }
        note_failures();
    }

private:
    [[nodiscard]] std::string record_path() const { return path_ + ".json"; }
    [[nodiscard]] std::string table() const {
        return fmt::format("{}{}", sweep::header_line(design_), fmt::join(lines_, ""));
    }

    void resume(const Options& options, const std::string& first_version) {
        for (const std::string& line : journal_->resume(design_)) lines_[sweep::run_in(line) - 1] = line;
        // It may have been killed just after it wrote the results.
        std::error_code ignored;
        const bool is_written =
            std::filesystem::is_regular_file(path_, ignored) && read_file(path_, SIZE_MAX) == table();
        if (!is_written) check_outputs(options, {path_});
        note(fmt::format("going on from {}.partial: {} of {} runs are left", path_, missing().size(),
                         lines_.size()));
        if (first_version != version()) {
            note(fmt::format(
                "note: the rows will come from two versions, since Shoal {} began this sweep and this is {}. "
                "A row replays exactly only in the version that made it",
                first_version, version()));
        }
    }

    void note_failures() const {
        std::size_t failed = 0;
        std::size_t over_share = 0;
        for (const std::string& line : lines_) {
            const std::string error = sweep::error_in(line, design_);
            if (!error.empty()) ++failed;
            if (error == sweep::over_memory_share) ++over_share;
        }
        if (failed == 0) return;
        note(
            fmt::format("warning: {} of {} runs failed; the `error` column says why", failed, lines_.size()));
        if (over_share == 0) return;
        note(fmt::format(
            "note: {} of them ran out of memory. A run's share here is {:.3g} GB; --max-memory sets another",
            over_share, static_cast<double>(design_.memory_share()) / 1e9));
    }

    const Design& design_;
    std::string path_;
    std::vector<std::string> lines_;
    Journal* journal_;
    std::unique_ptr<io::RowWriter> stream_;
    std::size_t streamed_ = 0;
};

// `ranks` becomes null once the others have been given their job.
void lead(const Options& options, sweep::Ranks*& ranks) {
    Model model = load_model(options.model, options);
    const std::unique_ptr<Journal> journal = journal_for(options.out);
    const Journal::Beginning* earlier = journal ? journal->earlier() : nullptr;
    if (earlier != nullptr) model = as_begun(model, earlier->version, earlier->model_source, options);
    Design design = design_of(options, model, ranks);
    design.options.seed = earlier != nullptr && options.seed.empty() ? earlier->seed : seed_of(options);
    if (design.burn_in > 0 && design.burn_in >= design.steps)
        note("warning: --burn-in covers every tick, so the means will be empty");

    Results results(options, design, journal.get());
    if (options.seed.empty()) note(fmt::format("seed: {}", design.options.seed));
    const std::vector<std::int64_t> runs = results.missing();
    std::int64_t done = design.runs() - std::ssize(runs);
    ProgressBar bar("run", design.runs(), done);
    const sweep::OnRow on_row = [&](const sweep::Row& row) {
        if (options.out.empty()) bar.erase();
        results.add(row);
        bar.show(++done);
    };
    defer_interrupts();
    if (ranks != nullptr) {
        sweep::lead_ranks(*std::exchange(ranks, nullptr), design, runs, on_row);
    } else {
        sweep::run_on_threads(design, runs, on_row);
    }
    bar.erase();
    results.finish();
}

}  // namespace

void sweep(const Options& options) {
    sweep::Ranks* ranks = sweep::join_ranks();
    if (ranks != nullptr && ranks->own() > 0) {
        return sweep::serve_rank(*ranks, [&](const std::string& source, std::uint64_t seed) {
            Design design = design_of(options, compile_quietly(source, options), ranks);
            design.options.seed = seed;
            return design;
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
