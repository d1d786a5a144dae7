#include <fmt/format.h>

#include <utility>

#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "cli/start.hpp"
#include "io/checkpoints.hpp"
#include "io/output.hpp"
#include "io/reports.hpp"
#include "io/trajectory.hpp"

namespace shoal::cli {
namespace {

struct Schedule {
    std::int64_t steps;
    std::int64_t every;
    std::int64_t save_every;
    Interventions interventions;
};

class Course {
public:
    Course(const Options& options, const Schedule& schedule, Started& started)
        : schedule_(schedule),
          model_(started.model),
          simulation_(started.simulation),
          save_path_(options.save),
          rows_(options.out) {
        rows_.add(io::csv_header(model_.declarations()));
        if (!options.agents.empty())
            trajectory_ = io::Trajectory::create(options.agents, model_, simulation_);
    }

    // Returns the time spent in ticks.
    double run() {
        constexpr double refresh_ms = 50;
        const std::int64_t first = simulation_.tick();
        ProgressBar bar("tick", schedule_.steps, first);
        Stopwatch since_refresh;
        double steps_ms = 0;
        for (;;) {
            const std::int64_t tick = simulation_.tick();
            const bool is_last = tick == schedule_.steps;
            if (is_last || tick == first || tick % schedule_.every == 0) add_row();
            if (is_last || (tick > first && tick % schedule_.save_every == 0)) save();
            // Rows wait only while ticks are quick, so that a slow tick never holds one back.
            if (tick <= first + 1 || since_refresh.ms() > refresh_ms ||
                steps_ms > static_cast<double>(tick - first)) {
                if (rows_.waiting() > 0) bar.erase();
                rows_.flush();
                bar.show(tick);
                since_refresh = {};
            }
            schedule_.interventions.make(simulation_);
            if (is_last) return steps_ms;

            const Stopwatch stopwatch;
            const bool went_on = simulation_.step();
            steps_ms += stopwatch.ms();
            if (went_on) continue;
            add_row();
            save();
            return steps_ms;
        }
    }

    void flush() {
        rows_.flush();
        if (trajectory_) trajectory_->flush();
    }

private:
    void add_row() {
        if (std::exchange(last_row_, simulation_.tick()) == simulation_.tick()) return;
        rows_.add(io::csv_row(simulation_.tick(),
                              io::monitor_cells(model_.declarations(), simulation_.monitors())));
        if (trajectory_) trajectory_->add(simulation_);
    }

    // The rows go first, so that a killed run has all those up to its checkpoint.
    void save() {
        if (save_path_.empty()) return;
        flush();
        io::save_checkpoint(simulation_.checkpoint(), save_path_);
    }

    const Schedule& schedule_;
    const Model& model_;
    Simulation& simulation_;
    std::string save_path_;
    io::RowWriter rows_;
    std::unique_ptr<io::Trajectory> trajectory_;
    std::int64_t last_row_ = -1;
};

}  // namespace

void run(const Options& options) {
    const Schedule schedule{
        count_of("--steps", options.steps, 0), count_of("--every", options.every, 1),
        options.save_every.empty() ? INT64_MAX : count_of("--save-every", options.save_every, 1),
        Interventions(options)};
    if (options.save.empty() && !options.save_every.empty())
        throw InputError("--save-every needs --save FILE");
    if (!options.agents.empty()) io::Trajectory::check_name(options.agents);
    check_outputs(options, {options.out, options.report, options.agents, options.save});
    Started started = start(options, schedule.interventions);
    check_not_past(started.simulation, schedule.steps);
    if (schedule.steps < INT64_MAX)
        schedule.interventions.warn_of_missed(schedule.steps + 1, INT64_MAX,
                                              fmt::format("--steps ends the run at tick {}", schedule.steps));

    defer_interrupts();
    Course course(options, schedule, started);
    io::Timing timing{.setup_ms = started.setup_ms};
    try {
        timing.steps_ms = course.run();
    } catch (const Error&) {
        course.flush();
        throw;
    }
    course.flush();
    if (const std::int64_t last = started.simulation.tick(); last < schedule.steps)
        schedule.interventions.warn_of_missed(last + 1, schedule.steps,
                                              fmt::format("the model stopped at tick {}", last));
    if (!options.report.empty())
        io::write_whole(options.report, io::run_report(started.model, started.simulation, timing));
}

}  // namespace shoal::cli
