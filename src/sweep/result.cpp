#include "sweep/result.hpp"

#include <fmt/format.h>

#include "io/csv.hpp"
#include "io/rows.hpp"
#include "sim/out_of_memory.hpp"
#include "sweep/deviation.hpp"
#include "sweep/mean.hpp"

namespace shoal::sweep {
namespace {

// One run, and what is seen of its monitors on the way.
class Observation {
public:
    Observation(const Design& design, std::int64_t run)
        : design_(design),
          run_(run),
          means_(design.monitor_columns.size()),
          deviations_(design.has_sd ? means_.size() : 0) {}

    // Throws RunError or InputError, and keeps what it has seen until then.
    void simulate(const RunOptions& options) {
        Simulation simulation(design_.model, options);
        const std::optional<tracks::Playback> playback =
            design_.loader ? design_.loader->start(simulation, {}) : std::nullopt;
        observe(simulation);
        while (ticks_ < design_.steps && tracks::advance(simulation, playback)) {
            ++ticks_;
            observe(simulation);
        }
        if (!is_past_burn_in() && !is_row_due()) read(simulation);
        if (design_.has_series() && !is_row_due()) add_to_series();
    }

    [[nodiscard]] std::int64_t ticks() const { return ticks_; }
    std::string take_series() { return std::move(series_); }

    // Each cell has a comma before it.
    [[nodiscard]] std::string monitor_cells() const {
        std::string cells;
        for (std::size_t n = 0; n < means_.size(); ++n) {
            cells += ',' + io::cell_text(last_[n]);
            cells += ',' + io::cell_text(means_[n].value());
            if (design_.has_sd) cells += ',' + io::cell_text(deviations_[n].value());
        }
        return cells;
    }

    [[nodiscard]] std::string empty_monitor_cells() const {
        std::string commas(2 * means_.size() + deviations_.size(), ',');
        return commas;
    }

private:
    [[nodiscard]] bool is_past_burn_in() const { return ticks_ > design_.burn_in; }
    [[nodiscard]] bool is_row_due() const {
        return design_.has_series() && ticks_ % design_.series_every == 0;
    }

    void read(Simulation& simulation) {
        last_ = io::monitor_cells(simulation.declarations(), simulation.monitors());
    }

    void observe(Simulation& simulation) {
        if (is_past_burn_in() || is_row_due()) read(simulation);
        if (is_row_due()) add_to_series();
        if (!is_past_burn_in()) return;
        for (std::size_t n = 0; n < last_.size(); ++n) {
            const double value = io::cell_number(last_[n]);
            means_[n].add(value);
            if (design_.has_sd) deviations_[n].add(value);
        }
    }

    void add_to_series() { series_ += std::to_string(run_) + ',' + io::csv_row(ticks_, last_); }

    const Design& design_;
    std::int64_t run_;
    std::int64_t ticks_ = 0;
    std::vector<io::Cell> last_;
    std::vector<Mean> means_;
    std::vector<Deviation> deviations_;
    std::string series_;
};

}  // namespace

Result result_of(const Design& design, std::int64_t run) {
    const RunOptions options = design.options_of(run);
    std::string start = fmt::format("{},{}", run, options.seed);
    for (const std::string& name : design.swept_params())
        start += ',' + io::param_text(options.params.at(name));
    const auto row_with = [&](const auto& ticks, std::string_view error, const std::string& monitors) {
        return fmt::format("{},{},{}{}\n", start, ticks, error, monitors);
    };

    Observation seen(design, run);
    try {
        seen.simulate(options);
    } catch (const RunError& error) {
        const bool is_out_of_memory = dynamic_cast<const OutOfMemory*>(&error) != nullptr;
        if (design.options.max_memory == 0 && is_out_of_memory)
            return {row_with("", over_memory_share, seen.empty_monitor_cells())};

        // Without the file's name, which would differ from place to place and could start a formula.
        const Diagnostic& failure = error.diagnostic();
        const std::string why = io::csv_cell(fmt::format("line {}: {}", failure.line, failure.message));
        return {row_with(seen.ticks(), why, seen.empty_monitor_cells()), seen.take_series()};
    } catch (const InputError& error) {
        // The files suited the first run, but an edge list may name a pet that only some setups make.
        if (!design.loader) throw;
        const std::string_view message = error.what();
        const std::string why =
            io::csv_cell(fmt::format("loading: {}", message.substr(0, message.find('\n'))));
        return {row_with(seen.ticks(), why, seen.empty_monitor_cells()), seen.take_series()};
    }
    return {row_with(seen.ticks(), "", seen.monitor_cells()), seen.take_series()};
}

}  // namespace shoal::sweep
