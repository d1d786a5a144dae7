#include "cli/places.hpp"

#include <fmt/format.h>

#include <functional>

#include "cli/progress.hpp"
#include "io/paths.hpp"
#include "io/rows.hpp"
#include "io/tick_rows.hpp"
#include "io/trajectory.hpp"

namespace shoal::cli {
namespace {

std::string file_name(const std::string& path) {
    return std::filesystem::path(path).filename();
}

bool is_existing_file(const std::string& path) {
    std::error_code ignored;
    return !io::is_stream(path) && std::filesystem::exists(path, ignored);
}

class PlaceFinder {
public:
    PlaceFinder(const Options& options, const Resumed& resumed, std::int64_t tick, std::int64_t steps,
                std::int64_t every)
        : options_(options), resumed_(resumed), tick_(tick), steps_(steps), every_(every) {}

    [[nodiscard]] Place find(const std::string& option, const std::string& path,
                             const std::function<std::optional<io::KeptRows>()>& read_rows) const {
        if (!is_existing_file(path)) return {tick_};
        const std::optional<Place> place =
            resumed_.is_branch ? std::nullopt : own_place(option, path, read_rows());
        if (!place) {
            check_may_replace(path);
            return {tick_};
        }
        if (place->kept.last_tick > steps_ && !options_.force) {
            throw InputError(
                fmt::format("{} has rows up to tick {}, past --steps {}; add --force to drop them", path,
                            place->kept.last_tick, steps_));
        }
        note(fmt::format("note: going on with {} from tick {}", path, tick_));
        return *place;
    }

    // A report has no rows to be known by, so its name must do.
    void check_report(const std::string& path) const {
        const io::Bookmark* bookmark = bookmark_of("report");
        const bool is_own = !resumed_.is_branch && bookmark != nullptr && bookmark->name == file_name(path);
        if (is_existing_file(path) && !is_own && !options_.force) io::check_can_write(path, false);
    }

private:
    [[nodiscard]] const io::Bookmark* bookmark_of(const std::string& option) const {
        if (!resumed_.bookmarks) return nullptr;
        const auto found = resumed_.bookmarks->find(option);
        return found == resumed_.bookmarks->end() ? nullptr : &found->second;
    }

    [[nodiscard]] std::optional<Place> own_place(const std::string& option, const std::string& path,
                                                 const std::optional<io::KeptRows>& kept) const {
        // Without bookmarks, all that can be asked is that the columns are right and the rows reach the
        // checkpoint.
        if (!resumed_.bookmarks)
            return kept && kept->last_tick >= tick_ - tick_ % every_ ? std::optional(Place{0, *kept})
                                                                     : std::nullopt;
        const io::Bookmark* bookmark = bookmark_of(option);
        if (bookmark == nullptr) return std::nullopt;
        // A file that had no rows yet is known by its name. A kill may even have left it unreadable.
        const Place place{bookmark->first_tick, kept.value_or(io::KeptRows{})};
        const bool is_own = place.kept.fingerprint == bookmark->earlier &&
                            (bookmark->earlier.rows > 0 || bookmark->name == file_name(path));
        return is_own ? std::optional(place) : std::nullopt;
    }

    void check_may_replace(const std::string& path) const {
        const std::string reason =
            resumed_.is_branch ? "another seed or param makes this a new run"
                               : fmt::format("its rows are not those that led up to {}", options_.resume);
        if (!options_.force)
            throw InputError(fmt::format(
                "{} already exists, and {}; name another file, or add --force to replace it", path, reason));
        if (!resumed_.is_branch) note(fmt::format("note: {} is replaced, since {}", path, reason));
    }

    const Options& options_;
    const Resumed& resumed_;
    std::int64_t tick_;
    std::int64_t steps_;
    std::int64_t every_;
};

}  // namespace

Places find_places(const Options& options, Started& started, std::int64_t steps, std::int64_t every) {
    if (!started.resumed) return {};
    const std::int64_t tick = started.simulation.tick();
    const PlaceFinder finder(options, *started.resumed, tick, steps, every);
    const auto read_rows = [&] {
        return io::TickRows::rows_before(options.out, io::csv_header(started.simulation.declarations()),
                                         tick);
    };
    const auto read_agents = [&] {
        return io::Trajectory::rows_before(io::Trajectory::Of::pets, options.agents, started.simulation);
    };
    const auto read_links = [&] {
        return io::Trajectory::rows_before(io::Trajectory::Of::links, options.links, started.simulation);
    };
    finder.check_report(options.report);
    return {finder.find("out", options.out, read_rows), finder.find("agents", options.agents, read_agents),
            finder.find("links", options.links, read_links)};
}

io::Bookmarks bookmarks_for(const Options& options, const Places& places, const Fingerprints& earlier) {
    io::Bookmarks bookmarks = {
        {"out", {file_name(options.out), places.rows.first_tick, earlier.rows}},
        {"agents", {file_name(options.agents), places.agents.first_tick, earlier.agents}},
        {"links", {file_name(options.links), places.links.first_tick, earlier.links}},
        {"report", {file_name(options.report)}}};
    std::erase_if(bookmarks, [](const auto& entry) { return entry.second.name.empty(); });
    return bookmarks;
}

}  // namespace shoal::cli
