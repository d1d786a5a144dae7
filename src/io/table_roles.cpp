#include "io/table_roles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/column_names.hpp"

namespace shoal::io {
namespace {

template <class Rank>
std::optional<std::size_t> likeliest(const TableLayout& layout, const std::string& role,
                                     const std::vector<std::size_t>& places, Rank rank) {
    if (places.empty()) return std::nullopt;
    const std::size_t best = *std::ranges::min_element(places, {}, rank);
    for (const std::size_t other : places) {
        if (other == best || rank(other) != rank(best)) continue;
        throw InputError(fmt::format("{}: the {} could be `{}` or `{}`; choose one, as in {}",
                                     layout.where(layout.header.row), role, layout.name_at(best),
                                     layout.name_at(other),
                                     layout.choices.spelt({{role, layout.name_at(best)}})));
    }
    return best;
}

}  // namespace

bool is_trajectory(const TableHeader& header) {
    const std::vector<std::string>& names = header.names;
    return names.size() > 3 && names[0] == "tick" && names[1] == "breed" && names[2] == "id";
}

std::optional<std::size_t> frame_place(const TableLayout& layout) {
    if (is_trajectory(layout.header) && !layout.choices_met.contains("frame")) return 0;
    return likeliest(layout, "frame", layout.moment_places,
                     [&](std::size_t place) { return moment_named(layout.header.names[place]); });
}

std::optional<std::size_t> id_place(const TableLayout& layout) {
    if (is_trajectory(layout.header) && !layout.choices_met.contains("id")) return 2;
    // TrackMate's `ID` is that of one sighting, and its `TRACK_ID` that of the animal.
    const auto is_called = [&](std::size_t place, std::string_view name) {
        return plain_name(layout.header.names[place]) == name;
    };
    const bool has_track_id = std::ranges::any_of(
        layout.identity_places, [&](std::size_t place) { return is_called(place, "trackid"); });
    return likeliest(layout, "id", layout.identity_places,
                     [&](std::size_t place) { return has_track_id && is_called(place, "id"); });
}

}  // namespace shoal::io
