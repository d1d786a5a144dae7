#include "tracks/playback.hpp"

#include <numeric>

#include "tracks/placing.hpp"

namespace shoal::tracks {
namespace {

std::vector<double> union_of(const std::vector<double>& first, const std::vector<double>& second) {
    std::vector<double> both;
    std::ranges::set_union(first, second, std::back_inserter(both));
    return both;
}

Table without_pets(const std::string& breed) {
    return {.name = breed, .columns = {{"id", Column::Type::id}}};
}

}  // namespace

Playback::Playback(Simulation& simulation, std::vector<Part> parts, std::optional<double> first_frame)
    : parts_(std::move(parts)) {
    find_frames(first_frame);

    // Otherwise an animal would take over the pet that setup made with the same id.
    Frame empty;
    for (const Part& part : parts_) empty.breeds.push_back(without_pets(part.recording->tracks().table.name));
    simulation.play(std::move(empty));
    give_ids(simulation);
    play(simulation, 0);
}

void Playback::find_frames(std::optional<double> first) {
    for (const Part& part : parts_) frames_ = union_of(frames_, part.recording->tracks().sightings.frames);
    if (!first) return;
    if (!std::ranges::binary_search(frames_, *first)) refuse_frame(*first, frames_, parts_.front().path);
    frames_.erase(frames_.begin(), std::ranges::lower_bound(frames_, *first));
}

// An animal keeps the id that its file gives it, unless that is no pet's id, or is some other pet's.
void Playback::give_ids(Simulation& simulation) {
    constexpr double most_kept = 1e15;
    std::vector<double> taken;
    for (const std::string& breed : simulation.declarations().breeds)
        taken = union_of(taken, simulation.field(breed, "id"));
    for (const Part& part : parts_) {
        const Tracks& tracks = part.recording->tracks();
        std::vector<double>& ids = ids_.emplace_back(tracks.sightings.ids);
        const bool are_usable = tracks.names.empty() && ids.front() >= 0 && ids.back() < most_kept;
        if (!are_usable || union_of(taken, ids).size() < taken.size() + ids.size()) {
            std::iota(ids.begin(), ids.end(), taken.empty() ? 0 : taken.back() + 1);
            keeps_ids_ = false;
        }
        taken = union_of(taken, ids);
    }
    next_id_ = static_cast<std::int64_t>(taken.back()) + 1;
}

Table Playback::pets_of(std::size_t part, double frame, const Simulation& simulation) const {
    const Recording& recording = *parts_[part].recording;
    const std::optional<std::size_t> place = recording.find(frame);
    if (!place) return without_pets(recording.tracks().table.name);

    Table pets = recording.pets_at(*place, simulation.topology());
    if (!parts_[part].has_velocity_field) turn_velocities_into_headings(pets, simulation);
    if (!keeps_ids_)
        std::erase_if(pets.columns, [](const Column& column) { return column.type == Column::Type::id; });
    Column& ids = pets.columns.emplace_back(Column{"id", Column::Type::id});
    for (const std::uint32_t animal : recording.animals_at(*place)) ids.values.push_back(ids_[part][animal]);
    return pets;
}

void Playback::play(Simulation& simulation, std::int64_t tick) const {
    Frame frame{.tick = tick, .next_id = next_id_};
    std::vector<PartialColumns> partial;
    partial.reserve(parts_.size());
    for (std::size_t part = 0; part < parts_.size(); ++part)
        partial.emplace_back(frame.breeds.emplace_back(pets_of(part, frames_[tick], simulation)));
    simulation.play(std::move(frame));
    for (PartialColumns& columns : partial) columns.write(simulation);
}

bool Playback::step(Simulation& simulation) const {
    if (simulation.tick() >= last_tick()) return false;
    play(simulation, simulation.tick() + 1);
    return true;
}

std::vector<std::string> Playback::first_labels(std::size_t part) const {
    const Recording& recording = *parts_[part].recording;
    const std::optional<std::size_t> place = recording.find(frames_.front());
    return place ? recording.labels_at(*place) : std::vector<std::string>();
}

}  // namespace shoal::tracks
