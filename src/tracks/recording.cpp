#include "tracks/recording.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "space/motion.hpp"
#include "tracks/placing.hpp"

namespace shoal::tracks {

std::optional<std::size_t> Recording::find(double frame) const {
    const std::vector<double>& frames = tracks_.sightings.frames;
    const auto found = std::ranges::lower_bound(frames, frame);
    if (found == frames.end() || *found != frame) return std::nullopt;
    return found - frames.begin();
}

std::span<const std::uint32_t> Recording::animals_at(std::size_t place) const {
    return tracks_.sightings.in_frame(tracks_.sightings.animals, place);
}

std::vector<std::string> Recording::labels_at(std::size_t place) const {
    std::vector<std::string> labels;
    for (const std::uint32_t animal : animals_at(place)) labels.push_back(tracks_.label_of(animal));
    return labels;
}

Table Recording::pets_at(std::size_t place, const Topology& topology) const {
    Table pets = picker_.pick(tracks_.sightings.in_frame(tracks_.sightings.rows, place));
    if (!has_column(pets, "velocity.x") && !has_column(pets, "velocity.y"))
        add_velocities(pets, place, topology);
    return pets;
}

void Recording::add_velocities(Table& pets, std::size_t place, const Topology& topology) const {
    const Sightings& seen = tracks_.sightings;
    const std::size_t first = pets.columns.size();
    for (int a = 0; a < topology.dimensions; ++a) {
        const std::string name = std::string("velocity.") + "xyz"[a];
        if (has_column(pets, name)) break;
        pets.columns.push_back({.name = name, .values = std::vector<double>(pets.size, NAN)});
    }
    if (place + 1 == seen.frames.size()) return;

    const double time = (seen.frames[place + 1] - seen.frames[place]) / tracks_.frames_in_unit_time();
    const Positions positions(tracks_.table);
    const std::span rows = seen.in_frame(seen.rows, place);
    const std::span next_rows = seen.in_frame(seen.rows, place + 1);
    space::for_each_match(animals_at(place), animals_at(place + 1), [&](std::size_t now, std::size_t next) {
        const Vec velocity =
            space::velocity_between(topology, positions.at(rows[now]), positions.at(next_rows[next]), time);
        for (std::size_t n = first; n < pets.columns.size(); ++n)
            pets.columns[n].values[now] = velocity[n - first];
    });
}

void refuse_frame(double frame, std::span<const double> frames, const std::string& whose) {
    if (frames.empty())
        throw InputError(fmt::format("there is no frame {} in {}", number_text(frame), whose));
    const auto after = std::ranges::upper_bound(frames, frame);
    const bool is_between = after != frames.begin() && after != frames.end();
    throw InputError(fmt::format(
        "there is no frame {} in {}, whose frames go from {} to {}{}", number_text(frame), whose,
        number_text(frames.front()), number_text(frames.back()),
        is_between ? fmt::format("; the nearest are {} and {}", number_text(after[-1]), number_text(*after))
                   : ""));
}

}  // namespace shoal::tracks
