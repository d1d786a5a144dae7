#include "tracks/sightings.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

#include "shoal/error.hpp"

namespace shoal::tracks {
namespace {

using Places = std::vector<std::uint32_t>;

// Fills `distinct` in ascending order, and gives each value's place in it.
Places rank(std::span<const double> values, std::span<const double> more, std::vector<double>& distinct) {
    boost::unordered_flat_map<double, std::uint32_t> places;
    for (const std::span some : {values, more}) {
        for (const double value : some) {
            if (places.try_emplace(value).second) distinct.push_back(value);
        }
    }
    std::ranges::sort(distinct);
    for (std::size_t place = 0; place < distinct.size(); ++place) places[distinct[place]] = place;
    Places ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) { return places[value]; });
    return ranks;
}

// A counting sort, which keeps the order of equals. It gives where the rows of each key start.
Places sort_rows_by(const Places& keys, std::size_t key_count, Places& rows) {
    Places starts(key_count + 1);
    for (const std::uint32_t key : keys) ++starts[key + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Places next = starts;
    Places sorted(rows.size());
    for (const std::uint32_t row : rows) sorted[next[keys[row]]++] = row;
    rows = std::move(sorted);
    return starts;
}

}  // namespace

Sightings sort_sightings(std::span<const double> frames, std::span<const double> ids,
                         std::span<const double> more_frames) {
    if (frames.size() > INT32_MAX) throw InputError("tracks have at most 2,147 million rows");
    Sightings seen;
    const Places frame_of = rank(frames, more_frames, seen.frames);
    const Places animal_of = rank(ids, {}, seen.ids);

    seen.rows.resize(frames.size());
    std::iota(seen.rows.begin(), seen.rows.end(), 0);
    const auto key_of = [&](std::uint32_t row) { return std::pair(frame_of[row], animal_of[row]); };
    if (!std::ranges::is_sorted(seen.rows, {}, key_of)) sort_rows_by(animal_of, seen.ids.size(), seen.rows);
    seen.starts = sort_rows_by(frame_of, seen.frames.size(), seen.rows);

    seen.animals.resize(seen.rows.size());
    std::ranges::transform(seen.rows, seen.animals.begin(),
                           [&](std::uint32_t row) { return animal_of[row]; });
    return seen;
}

std::optional<std::array<std::uint32_t, 2>> Sightings::find_repeat() const {
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        const std::span present = in_frame(animals, frame);
        const auto twin = std::ranges::adjacent_find(present);
        if (twin == present.end()) continue;
        const std::size_t first = starts[frame] + (twin - present.begin());
        return std::array{rows[first], rows[first + 1]};
    }
    return std::nullopt;
}

}  // namespace shoal::tracks
