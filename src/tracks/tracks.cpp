#include "tracks/tracks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/table_roles.hpp"
#include "tracks/frame_rate.hpp"
#include "tracks/row_scan.hpp"

namespace shoal::tracks {
namespace {

// The ids are the first of the loose columns.
RowScan::Plan plan_for(TrackTable& table, Others others) {
    const io::TableLayout& layout = table.layout();
    const std::optional<std::size_t> frame_place = io::frame_place(layout);
    std::optional<std::size_t> id_place = io::id_place(layout);
    std::vector<std::size_t> numbers;
    if (frame_place) numbers.push_back(*frame_place);

    std::vector<LooseColumn> loose;
    if (id_place && !table.has_values(*id_place)) id_place.reset();
    if (id_place) loose.emplace_back("id", *id_place, LooseColumn::Kind::whole_numbers);
    for (const std::size_t place : layout.unused) {
        if (others == Others::left_out || place == frame_place || place == id_place) continue;
        loose.emplace_back(layout.name_at(place), place, LooseColumn::Kind::numbers);
        numbers.push_back(place);
    }
    return {frame_place, id_place, std::move(loose), io::find_decimal_mark(layout, table.rows(), numbers)};
}

class TrackReader {
public:
    TrackReader(TrackTable& table, const RowScan::Plan& plan, Threads& threads)
        : table_(table),
          layout_(table.layout()),
          frame_place_(plan.frame_place),
          id_place_(plan.id_place),
          threads_(threads),
          scan_(layout_, table.rows(), plan),
          scanned_(scan_.read_all(threads)) {
        for (const std::optional<std::size_t>& place : {frame_place_, io::id_place(layout_)}) {
            if (place) used_.push_back(*place);
        }
    }

    Tracks run() {
        Tracks tracks{.table = std::move(scanned_.fields),
                      .notes = table_.notes(used_, /*finds_velocities=*/true)};
        if (scanned_.nameless > 0 && id_place_) {
            const std::string lack = fmt::format("{}: {} rows have no `{}`", layout_.file.name,
                                                 scanned_.nameless, layout_.name_at(*id_place_));
            if (tracks.table.size == 0) throw InputError(lack + ", and the rest no position");
            tracks.notes.push_back(fmt::format("warning: {}, and are left out", lack));
        }
        table_.finish(tracks.table, scanned_.gaps, tracks.notes);

        for (LooseColumn& column : scanned_.loose) tracks.others.push_back(std::move(column.column()));
        if (id_place_) {
            sort_by_ids(tracks, *id_place_);
        } else {
            sort_without_ids(tracks);
        }
        tracks.fps = frame_rate_in(comments());
        if (frame_place_)
            tracks.times_in_a_second =
                times_in_a_second(layout_.header.full_name(*frame_place_), tracks.sightings.frames);
        return tracks;
    }

private:
    // Those above the first row.
    [[nodiscard]] std::string_view comments() const {
        const std::string_view text = layout_.file.text;
        io::CsvReader reader(text.substr(layout_.header.body), layout_.header.delimiter);
        while (reader.rest().starts_with("# ")) reader.skip_line();
        return text.substr(0, text.size() - reader.rest().size());
    }

    [[nodiscard]] Sightings sorted_by(std::span<const double> ids) const {
        return sort_sightings(scanned_.frames, ids, scanned_.more_frames, threads_);
    }

    // Such as the `Total` of a spreadsheet's last row.
    void warn_of_a_lone_name(Tracks& tracks) const {
        const auto is_word = [](const std::string& name) { return !parse_number(name); };
        if (tracks.names.size() < 2 || std::ranges::count_if(tracks.names, is_word) != 1) return;
        tracks.notes.push_back(
            fmt::format("warning: {}: `{:.80}` is taken for an animal, although the other ids are numbers",
                        layout_.file.name, *std::ranges::find_if(tracks.names, is_word)));
    }

    void sort_by_ids(Tracks& tracks, std::size_t id_place) {
        Column ids = std::move(tracks.others.front());
        tracks.others.erase(tracks.others.begin());
        tracks.names = std::move(ids.choices);
        warn_of_a_lone_name(tracks);
        tracks.sightings = sorted_by(ids.values);
        const std::optional<std::array<std::uint32_t, 2>> repeat = tracks.sightings.find_repeat();
        if (!repeat) return;

        const auto [first, second] = *repeat;
        const double id = ids.values[first];
        const std::string label =
            tracks.names.empty() ? number_text(id) : tracks.names[static_cast<std::size_t>(id)];
        const std::string reason =
            frame_place_
                ? fmt::format(
                      ", in the same frame; if other columns have the frames or the ids, give {} or {}",
                      spelt("frame"), spelt("id"))
                : fmt::format("; name the column of frames with {}", spelt("frame"));
        const std::size_t first_row = scan_.go_to(first);
        scan_.go_to(second);
        table_.rows().refuse(id_place, fmt::format("`{}` is also in row {}{}; {}", label, first_row, reason,
                                                   layout_.list_of_columns()));
    }

    // With one row a frame, they are of one animal. Otherwise nothing says which rows go together.
    void sort_without_ids(Tracks& tracks) const {
        std::vector<double> ids(scanned_.frames.size());
        tracks.sightings = sorted_by(ids);
        if (!tracks.sightings.find_repeat()) return;
        std::iota(ids.begin(), ids.end(), 0);
        tracks.sightings = sorted_by(ids);
        if (tracks.sightings.frames.size() == 1 || layout_.choices_met.contains("id")) return;

        const auto is_spare = [&](std::size_t place) { return std::ranges::count(used_, place) == 0; };
        if (std::ranges::any_of(layout_.unused, is_spare)) {
            throw InputError(
                fmt::format("{}: no column is known to hold the animals' ids; {}\nChoose one with "
                            "{}, or give {} if there is none.",
                            layout_.where(layout_.header.row), layout_.list_of_columns(), spelt("id"),
                            layout_.choices.spelt({{"id", ""}})));
        }
        tracks.notes.push_back(
            fmt::format("warning: {} has no ids, so no animal can be followed from one frame to the next",
                        layout_.file.name));
    }

    [[nodiscard]] std::string spelt(const std::string& role) const {
        return layout_.choices.spelt({{role, "NAME"}});
    }

    TrackTable& table_;
    const io::TableLayout& layout_;
    std::optional<std::size_t> frame_place_;
    std::optional<std::size_t> id_place_;
    std::vector<std::size_t> used_;  // the columns of frames and of ids, even if that is empty
    Threads& threads_;
    RowScan scan_;
    ScannedRows scanned_;
};

}  // namespace

std::string Tracks::label_of(std::uint32_t animal) const {
    const double id = sightings.ids[animal];
    return names.empty() ? fmt::format("{:.0f}", id) : names[static_cast<std::size_t>(id)];
}

Tracks read_tracks(TrackTable& table, Others others, Threads& threads) {
    return TrackReader(table, plan_for(table, others), threads).run();
}

std::optional<double> times_in_a_second(const std::string& name, std::span<const double> values) {
    const bool is_of_frames = io::moment_named(name).value_or(io::Moment::time) < io::Moment::time;
    if (is_of_frames) return std::nullopt;
    if (const double units = io::units_in_a_second(name); units > 0) return units;
    const bool are_whole =
        std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    return are_whole ? std::nullopt : std::optional(1.0);
}

}  // namespace shoal::tracks
