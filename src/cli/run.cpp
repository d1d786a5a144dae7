#include <fmt/format.h>

#include <utility>

#include "cli/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/places.hpp"
#include "cli/profile.hpp"
#include "cli/progress.hpp"
#include "io/checkpoints.hpp"
#include "io/reports.hpp"
#include "io/tick_rows.hpp"
#include "io/trajectory.hpp"

namespace shoal::cli {
namespace {

using Of = io::Trajectory::Of;

struct Schedule {
    std::int64_t steps;
    std::int64_t every;
    std::int64_t save_every;
    Interventions interventions;
};

// A run from its first tick to its last, with the files that it writes on the way.
class Course {
public:
    Course(const Options& options, const Schedule& schedule, Started& started, const Places& places)
        : options_(options),
          schedule_(schedule),
          started_(started),
          simulation_(started.simulation),
          places_(places),
          rows_(options.out, io::csv_header(simulation_.declarations()), places.rows.kept) {
        if (!options.agents.empty())
            agents_ = io::Trajectory::open(Of::pets, options.agents, simulation_, places.agents.kept);
        if (!options.links.empty())
            links_ = io::Trajectory::open(Of::links, options.links, simulation_, places.links.kept);
    }

    // Returns the time spent in ticks.
    double run() {
        constexpr double refresh_ms = 50;
        constexpr double quick_tick_ms = 1;
        const std::int64_t first = simulation_.tick();
        ProgressBar bar("tick", schedule_.steps, first);
        Stopwatch since_refresh;
        double steps_ms = 0;
        for (;;) {
            const std::int64_t tick = simulation_.tick();
            const bool is_last = tick == schedule_.steps;
            begin_tick();
            add_rows(is_last || tick % schedule_.every == 0);
            if (is_last || (tick > first && tick % schedule_.save_every == 0)) save();
            // Rows wait only while ticks are quick, so that a slow tick never holds one back.
            const bool are_known_quick =
                tick > first + 1 && steps_ms / static_cast<double>(tick - first) <= quick_tick_ms;
            if (!are_known_quick || since_refresh.ms() > refresh_ms) {
                if (rows_.waiting() > 0) bar.erase();
                rows_.flush();
                bar.show(tick);
                since_refresh = {};
            }
            intervene();
            if (is_last) return steps_ms;

            const Stopwatch stopwatch;
            const bool went_on = started_.step();
            steps_ms += stopwatch.ms();
            if (went_on) continue;
            add_rows(true);
            save();
            return steps_ms;
        }
    }

    void flush() {
        rows_.flush();
        if (agents_) agents_->flush();
        if (links_) links_->flush();
    }

private:
    // What a checkpoint needs of the tick as it began, since a resumed run does all of that tick again.
    struct TickStart {
        Fingerprints earlier;
        std::optional<Checkpoint> state;  // once a click, a press or a change has altered it
    };

    void begin_tick() {
        tick_start_ = {{.rows = rows_.fingerprint()}};
        if (agents_) tick_start_.earlier.agents = agents_->fingerprint();
        if (links_) tick_start_.earlier.links = links_->fingerprint();
    }

    void intervene() {
        const bool may_save = !options_.save.empty() && started_.model.declarations().has_stop;
        if (may_save && schedule_.interventions.has_any_at(simulation_.tick()))
            tick_start_.state = simulation_.checkpoint();
        schedule_.interventions.make(simulation_);
    }

    void add_rows(bool is_due) {
        const std::int64_t tick = simulation_.tick();
        const auto wants_row = [&](const Place& place, std::int64_t& last_written) {
            return (is_due || tick == place.first_tick) && std::exchange(last_written, tick) != tick;
        };
        if (wants_row(places_.rows, last_row_))
            rows_.add(
                io::csv_row(tick, io::monitor_cells(simulation_.declarations(), simulation_.monitors())));
        if (agents_ && wants_row(places_.agents, last_agents_)) agents_->add(simulation_);
        if (links_ && wants_row(places_.links, last_links_)) links_->add(simulation_);
    }

    // The rows reach the disk first, so that even after a power cut a checkpoint has all those before it.
    void save() {
        if (options_.save.empty()) return;
        rows_.sync();
        if (agents_) agents_->sync();
        if (links_) links_->sync();
        io::save_checkpoint(tick_start_.state ? *tick_start_.state : simulation_.checkpoint(), options_.save,
                            bookmarks_for(options_, places_, tick_start_.earlier));
    }

    const Options& options_;
    const Schedule& schedule_;
    Started& started_;
    Simulation& simulation_;
    const Places& places_;
    io::TickRows rows_;
    std::unique_ptr<io::Trajectory> agents_;
    std::unique_ptr<io::Trajectory> links_;
    TickStart tick_start_;
    std::int64_t last_row_ = -1;
    std::int64_t last_agents_ = -1;
    std::int64_t last_links_ = -1;
};

void check_trajectory_name(Of subject, const std::string& path) {
    if (!path.empty() && io::Trajectory::is_hdf5(subject, path)) io::check_can_hold_hdf5(path);
}

void check_run_outputs(const Options& options) {
    using Way = Output::Way;
    check_trajectory_name(Of::pets, options.agents);
    check_trajectory_name(Of::links, options.links);
    if (!options.save.empty()) io::check_can_hold_hdf5(options.save);
    // Whether a resumed run may go on with a file is known only once its checkpoint has been read.
    const bool may_exist = resumes(options);
    check_outputs(options, {{options.out.empty() ? "/dev/stdout" : options.out, Way::in_place, may_exist},
                            {options.report, Way::replaced, may_exist},
                            {options.agents, Way::in_place, may_exist},
                            {options.links, Way::in_place, may_exist},
                            {options.save, Way::replaced}});
}

}  // namespace

void run(const Options& options) {
    Schedule schedule{
        count_of("--steps", options.steps, 0), count_of("--every", options.every, 1),
        options.save_every.empty() ? INT64_MAX : count_of("--save-every", options.save_every, 1),
        Interventions(options)};
    if (options.save.empty() && !options.save_every.empty())
        throw InputError("--save-every needs --save FILE");
    check_run_outputs(options);
    Started started = start(options, schedule.interventions);
    schedule.steps = last_tick_of(options, started.playback);
    check_not_past(started.simulation, schedule.steps);
    schedule.interventions.warn_of_missed(schedule.steps, INT64_MAX, why_it_ends(started, schedule.steps));
    const Places places = find_places(options, started, schedule.steps, schedule.every);
    // A job that may be killed saves before it makes any other file, so that it can always be resumed.
    if (!options.save_every.empty() || is_repeatable(options)) {
        const Fingerprints kept{places.rows.kept.fingerprint, places.agents.kept.fingerprint,
                                places.links.kept.fingerprint};
        io::save_checkpoint(started.simulation.checkpoint(), options.save,
                            bookmarks_for(options, places, kept));
    }

    Course course(options, schedule, started, places);
    defer_interrupts();
    io::Timing timing{.setup_ms = started.setup_ms};
    try {
        timing.steps_ms = course.run();
    } catch (const Error&) {
        course.flush();
        throw;
    }
    course.flush();
    const std::int64_t last = started.simulation.tick();
    schedule.interventions.warn_of_missed(last, schedule.steps,
                                          fmt::format("the model stopped at tick {}", last));
    if (!options.report.empty())
        io::write_whole(options.report,
                        io::run_report(started.model, started.maps, started.simulation, timing));
    if (options.profile) fmt::print(stderr, "{}", profile_text(started.simulation.profile(), started.model));
}

}  // namespace shoal::cli
