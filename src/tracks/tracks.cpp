#include "tracks/tracks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/table_roles.hpp"
#include "tracks/frame_rate.hpp"
#include "tracks/loose_columns.hpp"

namespace shoal::tracks {
namespace {

using Cells = io::TableRows::Cells;

class TrackReader {
public:
    TrackReader(TrackTable& table, Others others)
        : table_(table),
          layout_(table.layout()),
          rows_(table.rows()),
          frame_place_(io::frame_place(layout_)),
          id_place_(io::id_place(layout_)),
          fields_(layout_, rows_, io::Lacking::any,
                  frame_place_ ? std::vector{*frame_place_} : std::vector<std::size_t>()) {
        for (const std::optional<std::size_t>& place : {frame_place_, id_place_}) {
            if (place) used_.push_back(*place);
        }
        if (id_place_ && !table.has_values(*id_place_)) id_place_.reset();
        if (id_place_) loose_.emplace_back("id", *id_place_, /*holds_ids=*/true);
        for (const std::size_t place : layout_.unused) {
            if (others == Others::kept && std::ranges::count(used_, place) == 0)
                loose_.emplace_back(layout_.name_at(place), place, /*holds_ids=*/false);
        }
    }

    Tracks run() {
        read_numbers();
        read_texts();
        Tracks tracks{.table = fields_.take(), .notes = table_.notes(used_, /*finds_velocities=*/true)};
        if (tracks.table.size == 0 && nameless_ > 0)
            refuse_row(0, id_place_, "no row has both an id and a position");
        table_.finish(tracks.table, gaps_, tracks.notes);
        if (nameless_ > 0 && id_place_)
            tracks.notes.push_back(fmt::format("warning: {}: {} rows have no `{}`, and are left out",
                                               layout_.file.name, nameless_, layout_.name_at(*id_place_)));

        for (LooseColumn& column : loose_) tracks.others.push_back(column.take());
        if (id_place_) {
            sort_by_ids(tracks);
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

    // Trackers give no id to a detection that they could not join to a track.
    [[nodiscard]] bool is_nameless(const Cells& cells) const {
        if (!id_place_) return false;
        const std::string_view id = cells[*id_place_];
        const bool is_plainly_there = !id.empty() && id.back() >= '0' && id.back() <= '9';
        return !is_plainly_there && io::is_gap(id);
    }

    void read_numbers() {
        // Room that is never written to costs nothing, while a column that grows is copied.
        const std::size_t lines = std::ranges::count(layout_.file.text, '\n') + 1;
        const std::size_t most_rows =
            std::min(lines * std::max<std::size_t>(layout_.header.animals.size(), 1),
                     layout_.file.text.size() / (layout_.loaded.size() + loose_.size() + 1));
        fields_.reserve(most_rows);
        frames_.reserve(most_rows);
        for (LooseColumn& column : loose_) column.reserve(most_rows);

        rows_.any_of_all_breeds([&](const Cells& cells) {
            const double frame = frame_place_ ? fields_.frame_at(cells, *frame_place_) : 0;
            const bool is_kept = rows_.is_of_this_breed(cells) && add_row(cells);
            if (is_kept) frames_.push_back(frame);
            if (!is_kept && (more_frames_.empty() || more_frames_.back() != frame))
                more_frames_.push_back(frame);
            return false;
        });
    }

    bool add_row(const Cells& cells) {
        const bool has_id = !is_nameless(cells);
        const bool is_kept = is_kept_.emplace_back(has_id && fields_.add_row(cells));
        if (is_kept) {
            for (LooseColumn& column : loose_) column.add_number(cells, fields_.mark());
        } else {
            const std::optional<std::size_t> x = layout_.place_of("x");
            ++(has_id || (x && io::is_gap(cells[*x])) ? gaps_ : nameless_);
        }
        return is_kept;
    }

    void read_texts() {
        if (std::ranges::none_of(loose_, &LooseColumn::is_text)) return;
        std::size_t row = 0;
        rows_.for_each([&](const Cells& cells) {
            if (!is_kept_[row++]) return;
            for (LooseColumn& column : loose_) {
                if (column.is_text()) column.add_text(cells);
            }
        });
    }

    // The row of the file that a row of the table came from.
    std::size_t file_row(std::size_t kept) {
        std::size_t row = 0;
        rows_.any_of([&](const Cells&) { return is_kept_[row++] && kept-- == 0; });
        return rows_.row();
    }

    [[noreturn]] void refuse_row(std::size_t kept, std::optional<std::size_t> place,
                                 const std::string& message) {
        file_row(kept);
        rows_.refuse(place.value_or(0), message);
    }

    void sort_by_ids(Tracks& tracks) {
        Column ids = std::move(tracks.others.front());
        tracks.others.erase(tracks.others.begin());
        tracks.names = std::move(ids.choices);
        tracks.sightings = sort_sightings(frames_, ids.values, more_frames_);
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
        refuse_row(second, id_place_,
                   fmt::format("`{}` is also in row {}{}; {}", label, file_row(first), reason,
                               layout_.list_of_columns()));
    }

    // With one row a frame, they are of one animal. Otherwise nothing says which rows go together.
    void sort_without_ids(Tracks& tracks) const {
        std::vector<double> ids(frames_.size());
        tracks.sightings = sort_sightings(frames_, ids, more_frames_);
        if (!tracks.sightings.find_repeat()) return;
        std::iota(ids.begin(), ids.end(), 0);
        tracks.sightings = sort_sightings(frames_, ids, more_frames_);
        if (tracks.sightings.frames.size() == 1 || layout_.choices_met.contains("id")) return;

        const auto is_spare = [&](std::size_t place) { return std::ranges::count(used_, place) == 0; };
        if (std::ranges::any_of(layout_.unused, is_spare)) {
            throw InputError(
                fmt::format("{}, row {}: no column is known to hold the animals' ids; {}\nChoose one with "
                            "{}, or give {} if there is none.",
                            layout_.file.name, layout_.header.row, layout_.list_of_columns(), spelt("id"),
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
    io::TableRows& rows_;
    std::optional<std::size_t> frame_place_;
    std::optional<std::size_t> id_place_;
    std::vector<std::size_t> used_;  // those two
    io::FieldReader fields_;
    std::vector<LooseColumn> loose_;  // the ids come first

    std::vector<bool> is_kept_;        // for each row of the breed
    std::vector<double> frames_;       // of those that are kept
    std::vector<double> more_frames_;  // of the other rows
    std::size_t gaps_ = 0;
    std::size_t nameless_ = 0;
};

}  // namespace

std::string Tracks::label_of(std::uint32_t animal) const {
    const double id = sightings.ids[animal];
    return names.empty() ? fmt::format("{:.0f}", id) : names[static_cast<std::size_t>(id)];
}

Tracks read_tracks(TrackTable& table, Others others) {
    return TrackReader(table, others).run();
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
