#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "io/output.hpp"
#include "sweep/journal.hpp"
#include "sweep/workers.hpp"

namespace shoal::cli {
namespace {

using sweep::Design;

Design design_of(const Options& options, const Model& model, bool is_on_ranks) {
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
    if (is_on_ranks && design.options.threads == 0) design.options.threads = 1;
    if (design.options.max_memory == 0) design.options.max_memory = design.memory_for_each();
    return design;
}

// The rows, as they come and then in order: to a file through its journal, or to the standard output.
class Results {
public:
    Results(const Options& options, Design& design)
        : design_(design), path_(options.out), rows_(design.runs()) {
        std::error_code ignored;
        if (!path_.empty() && !std::filesystem::is_other(path_, ignored))
            journal_ = std::make_unique<sweep::Journal>(path_ + ".partial");
        const std::optional<std::uint64_t> earlier_seed = journal_ ? journal_->seed() : std::nullopt;
        design.options.seed = options.seed.empty() && earlier_seed ? *earlier_seed : seed_of(options);
        if (!journal_) {
            stream_ = std::make_unique<io::RowWriter>(path_);
            stream_->add(design.header());
        } else if (earlier_seed) {
            resume(options);
        } else {
            check_outputs(options, {path_, record_path()});
            journal_->resume(design);
        }
        if (options.seed.empty()) note(fmt::format("seed: {}", design.options.seed));
    }

    [[nodiscard]] std::vector<std::int64_t> missing() const {
        std::vector<std::int64_t> runs;
        for (std::int64_t n = 0; n < std::ssize(rows_); ++n) {
            if (rows_[n].empty()) runs.push_back(n + 1);
        }
        return runs;
    }

    void add(const std::string& row) {
        rows_.at(sweep::run_of(row) - 1) = row;
        if (journal_) return journal_->add(row);
        while (streamed_ < rows_.size() && !rows_[streamed_].empty()) stream_->add(rows_[streamed_++]);
        stream_->flush();
    }

    void finish() {
        if (journal_) {
            io::write_whole(record_path(), journal_->record());
            io::write_whole(path_, table());
            journal_->remove();
        }
        const auto failed = std::ranges::count_if(
            rows_, [&](const std::string& row) { return design_.tells_of_failure(row); });
        if (failed > 0)
            note(fmt::format("warning: {} of {} runs failed; the `error` column says why", failed,
                             rows_.size()));
    }

private:
    [[nodiscard]] std::string record_path() const { return path_ + ".json"; }
    [[nodiscard]] std::string table() const {
        return fmt::format("{}{}", design_.header(), fmt::join(rows_, ""));
    }

    void resume(const Options& options) {
        for (const std::string& row : journal_->resume(design_)) rows_[sweep::run_of(row) - 1] = row;
        // It may have been killed just after it wrote the results.
        std::error_code ignored;
        const bool is_written =
            std::filesystem::is_regular_file(path_, ignored) && read_file(path_, SIZE_MAX) == table();
        if (!is_written) check_outputs(options, {path_});
        note(fmt::format("going on from {}.partial: {} of {} runs are left", path_, missing().size(),
                         rows_.size()));
        if (journal_->first_version() != version())
            note(fmt::format("note: it was begun by Shoal {}, whose rows only that version replays exactly",
                             journal_->first_version()));
    }

    const Design& design_;
    std::string path_;
    std::vector<std::string> rows_;
    std::unique_ptr<sweep::Journal> journal_;
    std::unique_ptr<io::RowWriter> stream_;
    std::size_t streamed_ = 0;
};

// `ranks` becomes null once the others have been given their job.
void lead(const Options& options, sweep::Ranks*& ranks) {
    Design design = design_of(options, load_model(options.model, options), ranks != nullptr);
    if (design.burn_in > 0 && design.burn_in >= design.steps)
        note("warning: --burn-in covers every tick, so the means will be empty");
    Results results(options, design);
    const std::vector<std::int64_t> runs = results.missing();
    std::int64_t done = design.runs() - std::ssize(runs);
    ProgressBar bar("run", design.runs(), done);
    const sweep::OnRow on_row = [&](const std::string& row) {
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
            Design design =
                design_of(options, Model::from_source(source, options.model, compile_options(options)), true);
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
