#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/appearance.hpp"
#include "base/text.hpp"
#include "cli/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/start.hpp"
#include "render/film.hpp"
#include "render/painter.hpp"

namespace shoal::cli {
namespace {

constexpr int least_side = 16;
constexpr int most_side = 8192;

// With no height, the width is that of the longer side.
render::Size parse_size(const std::string& text) {
    const std::size_t cross = lowercase(text).find('x');
    const auto side = [](const std::string& part) {
        return static_cast<int>(whole_number("--size", part, least_side, most_side));
    };
    return {side(text.substr(0, cross)), cross == std::string::npos ? 0 : side(text.substr(cross + 1))};
}

std::optional<std::uint32_t> parse_background(const std::string& text) {
    if (text.empty()) return std::nullopt;
    // A shell takes an unquoted # for a comment, so it may be left out.
    for (const std::string& spelling : {text, "#" + text}) {
        if (const std::optional<std::uint32_t> color = color_named(spelling)) return color;
    }
    const std::string guess = did_you_mean(text, color_names());
    throw InputError(fmt::format("--background needs a colour, such as white or '#f4f1e8', not `{}`{}", text,
                                 guess.empty() ? "" : "; " + guess));
}

std::int64_t parse_first_frame(const Options& options, bool is_film) {
    if (options.from.empty()) return 0;
    const std::int64_t tick = count_of("--from", options.from, 0);
    if (!is_film) note("warning: --from does nothing, since a picture shows only the last tick");
    return tick;
}

render::FilmKind film_kind(const std::string& extension) {
    if (extension == ".gif") return render::FilmKind::gif;
    const render::FilmKind kind = render::best_mp4_kind();
    if (kind != render::FilmKind::h264)
        note("note: this ffmpeg has no libx264, so the film is MPEG-4 Part 2, which browsers do not play");
    return kind;
}

// What the options ask to be drawn.
struct Drawing {
    std::string extension;
    bool is_film = false;
    std::int64_t every = 1;
    int frames_per_second = 0;
    std::int64_t first_frame = 0;  // a tick
    std::optional<std::uint32_t> background;
    render::Size size;
};

Drawing drawing_of(const Options& options) {
    const std::string extension = extension_of(options.out);
    const bool is_film = extension == ".gif" || extension == ".mp4";
    if (!is_film && extension != ".png" && extension != ".svg")
        throw InputError(fmt::format("--out must end in .png, .svg, .gif or .mp4, unlike `{}`", options.out));
    const std::uint64_t most_fps = extension == ".gif" ? 50 : 240;
    return {.extension = extension,
            .is_film = is_film,
            .every = count_of("--every", options.every, 1),
            .frames_per_second = static_cast<int>(whole_number("--fps", options.fps, 1, most_fps)),
            .first_frame = parse_first_frame(options, is_film),
            .background = parse_background(options.background),
            .size = parse_size(options.size)};
}

// Runs a simulation, and looks at it only on the ticks that the picture or the film will show.
class Shoot {
public:
    Shoot(const Options& options, const Drawing& drawing, Started& started)
        : options_(options),
          drawing_(drawing),
          started_(started),
          simulation_(started.simulation),
          painter_(drawing.size, options.trails, options.rings) {
        if (drawing.is_film)
            film_.emplace(options.out, film_kind(drawing.extension), drawing.size, drawing.frames_per_second);
    }

    void run(std::int64_t steps, const Interventions& interventions) {
        // A model may stop at any tick, and must then have its trails.
        const bool may_stop = started_.model.declarations().has_stop;
        ProgressBar bar("tick", steps, simulation_.tick());
        for (bool goes_on = true; goes_on && simulation_.tick() < steps; goes_on = started_.step()) {
            const std::int64_t wait = ticks_until_shown(steps);
            const bool leaves_trail = options_.trails && (wait < render::Painter::trail_ticks || may_stop);
            if (wait == 0 || leaves_trail) take(/*as_frame=*/wait == 0);
            interventions.make(simulation_);
            bar.show(simulation_.tick());
        }
        take(/*as_frame=*/true);
    }

    void write() {
        if (film_) return film_->finish();
        io::write_whole(options_.out, drawing_.extension == ".png" ? painter_.png() : painter_.svg());
    }

private:
    [[nodiscard]] std::int64_t ticks_until_shown(std::int64_t steps) const {
        const std::int64_t until_end = steps - simulation_.tick();
        if (!film_) return until_end;
        const std::int64_t past = simulation_.tick() - drawing_.first_frame;
        const std::int64_t every = drawing_.every;
        return std::min(until_end, past < 0 ? -past : (every - past % every) % every);
    }

    // A tick at which the model stops is met twice.
    void take(bool as_frame) {
        const std::int64_t tick = simulation_.tick();
        if (std::exchange(last_taken_, tick) != tick)
            painter_.take(render::scene_of(simulation_, drawing_.background));
        if (as_frame && film_ && std::exchange(last_filmed_, tick) != tick) film_->add(painter_.pixels());
    }

    const Options& options_;
    const Drawing& drawing_;
    Started& started_;
    Simulation& simulation_;
    render::Painter painter_;
    std::optional<render::Film> film_;
    std::int64_t last_taken_ = -1;
    std::int64_t last_filmed_ = -1;
};

}  // namespace

void render(const Options& options) {
    Drawing drawing = drawing_of(options);
    std::ignore = count_of("--steps", options.steps, 0);  // so that a bad one is refused before setup
    const Interventions interventions(options);
    if (drawing.is_film) render::check_for_ffmpeg();
    check_outputs(options, {options.out});

    Started started = start(options, interventions);
    Simulation& simulation = started.simulation;
    const std::int64_t steps = last_tick_of(options, started.playback);
    if (drawing.first_frame > steps)
        throw InputError(
            fmt::format("--from is {}, but {}", drawing.first_frame, why_it_ends(started, steps)));
    check_not_past(simulation, steps);
    interventions.warn_of_missed(steps - 1, INT64_MAX,
                                 fmt::format("the last tick that is drawn is {}", steps));
    if (options.rings && !started.model.declarations().has_rings)
        note("warning: --rings draws nothing, since the model's view has no `ring:`");
    if (drawing.size.height == 0)
        drawing.size = render::size_for(render::scene_of(simulation), drawing.size.width);

    defer_interrupts();
    Shoot shoot(options, drawing, started);
    shoot.run(steps, interventions);
    const std::string stop = fmt::format("the model stopped at tick {}", simulation.tick());
    interventions.warn_of_missed(simulation.tick(), steps - 1, stop);
    if (drawing.is_film && simulation.tick() < drawing.first_frame)
        note(fmt::format("warning: {}, before --from, so the film has only that tick", stop));
    shoot.write();
}

}  // namespace shoal::cli
