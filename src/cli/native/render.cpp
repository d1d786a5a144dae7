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

}  // namespace

void render(const Options& options) {
    const std::string kind = extension_of(options.out);
    const bool is_film = kind == ".gif" || kind == ".mp4";
    if (!is_film && kind != ".png" && kind != ".svg")
        throw InputError(fmt::format("--out must end in .png, .svg, .gif or .mp4, unlike `{}`", options.out));
    std::ignore = count_of("--steps", options.steps, 0);
    const std::int64_t every = count_of("--every", options.every, 1);
    const auto frames_per_second =
        static_cast<int>(whole_number("--fps", options.fps, 1, kind == ".gif" ? 50 : 240));
    const std::int64_t first_frame = parse_first_frame(options, is_film);
    const std::optional<std::uint32_t> background = parse_background(options.background);
    const Interventions interventions(options);
    render::Size size = parse_size(options.size);
    if (is_film) render::check_for_ffmpeg();
    check_outputs(options, {options.out});

    Started started = start(options, interventions);
    Simulation& simulation = started.simulation;
    const std::int64_t steps = last_tick_of(options, started.playback);
    if (first_frame > steps)
        throw InputError(fmt::format("--from is {}, but {}", first_frame, why_it_ends(started, steps)));
    check_not_past(simulation, steps);
    interventions.warn_of_missed(steps - 1, INT64_MAX,
                                 fmt::format("the last tick that is drawn is {}", steps));
    if (options.rings && !started.model.declarations().has_rings)
        note("warning: --rings draws nothing, since the model's view has no `ring:`");
    if (size.height == 0) size = render::size_for(render::scene_of(simulation), size.width);
    render::Painter painter(size, options.trails, options.rings);
    defer_interrupts();
    const auto film =
        is_film ? std::make_unique<render::Film>(options.out, film_kind(kind), size, frames_per_second)
                : nullptr;

    std::int64_t last_taken = -1;
    std::int64_t last_filmed = -1;
    const auto take = [&](bool as_frame) {
        const std::int64_t tick = simulation.tick();
        if (std::exchange(last_taken, tick) != tick) painter.take(render::scene_of(simulation, background));
        if (as_frame && film && std::exchange(last_filmed, tick) != tick) film->add(painter.pixels());
    };
    ProgressBar bar("tick", steps, simulation.tick());
    for (bool goes_on = true; goes_on && simulation.tick() < steps; goes_on = started.step()) {
        const std::int64_t tick = simulation.tick();
        const std::int64_t past = tick - first_frame;
        const std::int64_t next_frame_in = past < 0 ? -past : (every - past % every) % every;
        const std::int64_t wait = std::min(steps - tick, film ? next_frame_in : steps);
        // A model may stop at any tick, and must then have its trails.
        const bool leaves_trail =
            options.trails && (wait < render::Painter::trail_ticks || started.model.declarations().has_stop);
        if (wait == 0 || leaves_trail) take(wait == 0);
        interventions.make(simulation);
        bar.show(tick);
    }
    take(true);
    interventions.warn_of_missed(simulation.tick(), steps - 1,
                                 fmt::format("the model stopped at tick {}", simulation.tick()));
    if (film && simulation.tick() < first_frame)
        note(fmt::format(
            "warning: the model stopped at tick {}, before --from, so the film has only that tick",
            simulation.tick()));
    if (film) return film->finish();
    io::write_whole(options.out, kind == ".png" ? painter.png() : painter.svg());
}

}  // namespace shoal::cli
