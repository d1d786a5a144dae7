#include "tracks/one_moment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/column_names.hpp"
#include "io/csv.hpp"

namespace shoal::tracks {
namespace {

// Several columns may name a pet together, as a video and a track in it do.
void check_each_pet_once(TrackTable& table) {
    const io::TableLayout& layout = table.layout();
    io::TableRows& rows = table.rows();
    if (layout.identity_places.empty()) return;
    std::map<std::string, std::size_t> rows_by_identity;
    rows.for_each([&](const io::TableRows::Cells& cells) {
        std::vector<std::string_view> identity;
        identity.reserve(layout.identity_places.size());
        for (const std::size_t place : layout.identity_places)
            identity.push_back(io::trim_cell(cells[place]));
        if (std::ranges::all_of(identity, &std::string_view::empty)) return;
        const auto [first, is_new] =
            rows_by_identity.emplace(fmt::format("{}", fmt::join(identity, ", ")), rows.row());
        if (is_new) return;
        rows.refuse(
            layout.identity_places.front(),
            fmt::format("`{}` is also in row {}; each row makes a pet, so keep the rows of one moment, or "
                        "name the column of frames with {} and choose one with {}",
                        first->first, first->second, layout.choices.spelt({{"frame", "NAME"}}),
                        layout.choices.frame_option()));
    });
}

// The column `id`, or else the only one that is like it, such as `particle`.
std::optional<std::size_t> label_place(const io::TableLayout& layout) {
    const std::vector<std::size_t>& places = layout.identity_places;
    const auto id = std::ranges::find_if(
        places, [&](std::size_t place) { return io::plain_name(layout.name_at(place)) == "id"; });
    if (id != places.end()) return *id;
    return places.size() == 1 ? std::optional(places.front()) : std::nullopt;
}

}  // namespace

Pets read_one_moment(TrackTable& table) {
    const io::TableLayout& layout = table.layout();
    table.rows().check_one_moment(
        fmt::format("each row makes a pet, so choose a frame with {}, or keep the rows of one moment",
                    layout.choices.frame_option()));
    check_each_pet_once(table);

    const std::optional<std::size_t> place = label_place(layout);
    io::FieldReader reader(layout, table.rows(), io::find_decimal_mark(layout, table.rows()),
                           io::Lacking::motion);
    std::vector<std::string> labels;
    std::size_t gaps = 0;
    table.rows().for_each([&](const io::TableRows::Cells& cells) {
        if (!reader.add_row(cells)) {
            ++gaps;
        } else if (place) {
            labels.emplace_back(io::trim_cell(cells[*place]));
        }
    });

    std::vector<std::size_t> used = layout.moment_places;
    std::ranges::copy(layout.identity_places, std::back_inserter(used));
    Pets pets{reader.take(), table.notes(used, /*finds_velocities=*/false)};
    if (place) pets.labels = std::move(labels);
    table.finish(pets.table, gaps, pets.notes);
    return pets;
}

}  // namespace shoal::tracks
