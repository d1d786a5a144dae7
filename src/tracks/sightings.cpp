#include "tracks/sightings.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>

#include "base/buffer.hpp"
#include "shoal/error.hpp"

namespace shoal::tracks {
namespace {

using Places = std::vector<std::uint32_t>;

Places places_for(std::size_t count) {
    Places places;
    reserve_large(places, count);
    places.resize(count);
    return places;
}

// Fills `distinct` in ascending order, and gives each value's place in it.
Places rank(std::span<const double> values, std::span<const double> more, std::vector<double>& distinct) {
    boost::unordered_flat_map<double, std::uint32_t> first_comers;
    const auto number_of = [&](double value) {
        const auto [entry, is_new] = first_comers.try_emplace(value, distinct.size());
        if (is_new) distinct.push_back(value);
        return entry->second;
    };
    Places ranks = places_for(values.size());
    for (std::size_t n = 0; n < values.size(); ++n)
        ranks[n] = n > 0 && values[n] == values[n - 1] ? ranks[n - 1] : number_of(values[n]);
    std::ranges::for_each(more, number_of);
    if (std::ranges::is_sorted(distinct)) return ranks;

    std::ranges::sort(distinct);
    Places sorted_places(distinct.size());
    for (std::size_t place = 0; place < distinct.size(); ++place)
        sorted_places[first_comers[distinct[place]]] = place;
    for (std::uint32_t& each : ranks) each = sorted_places[each];
    return ranks;
}

// A counting sort by frame, which keeps the order of each frame's rows.
void group_by_frame(Sightings& seen, const Places& frame_of, const Places& animal_of) {
    seen.starts.assign(seen.frames.size() + 1, 0);
    for (const std::uint32_t frame : frame_of) ++seen.starts[frame + 1];
    std::partial_sum(seen.starts.begin(), seen.starts.end(), seen.starts.begin());
    Places next = seen.starts;
    seen.rows = places_for(frame_of.size());
    seen.animals = places_for(frame_of.size());
    for (std::size_t row = 0; row < frame_of.size(); ++row) {
        const std::uint32_t place = next[frame_of[row]]++;
        seen.rows[place] = row;
        seen.animals[place] = animal_of[row];
    }
}

void sort_frame_by_animal(Sightings& seen, std::size_t frame, std::vector<std::uint64_t>& keys) {
    if (std::ranges::is_sorted(seen.in_frame(seen.animals, frame))) return;
    keys.clear();
    const std::size_t first = seen.starts[frame];
    for (std::size_t n = first; n < seen.starts[frame + 1]; ++n)
        keys.push_back(std::uint64_t{seen.animals[n]} << 32 | seen.rows[n]);
    boost::sort::pdqsort_branchless(keys.begin(), keys.end());
    for (std::size_t n = 0; n < keys.size(); ++n) {
        seen.animals[first + n] = keys[n] >> 32;
        seen.rows[first + n] = static_cast<std::uint32_t>(keys[n]);
    }
}

}  // namespace

Sightings sort_sightings(std::span<const double> frames, std::span<const double> ids,
                         std::span<const double> more_frames, Threads& threads) {
    if (frames.size() > INT32_MAX) throw InputError("tracks have at most 2,147 million rows");
    Sightings seen;
    Places frame_of;
    Places animal_of;
    threads.parallel_for(2, [&](std::size_t task, int) {
        if (task == 0) frame_of = rank(frames, more_frames, seen.frames);
        if (task == 1) animal_of = rank(ids, {}, seen.ids);
    });
    group_by_frame(seen, frame_of, animal_of);
    threads.for_ranges(seen.frames.size(), seen.frames.size() / 64 + 1,
                       [&](std::size_t begin, std::size_t end) {
                           std::vector<std::uint64_t> keys;
                           for (std::size_t frame = begin; frame < end; ++frame)
                               sort_frame_by_animal(seen, frame, keys);
                       });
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
