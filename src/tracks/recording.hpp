// The tracks of one breed, frame by frame, as the pets of a simulation.
#pragma once

#include "io/list_columns.hpp"
#include "shoal/simulation.hpp"
#include "tracks/tracks.hpp"

namespace shoal::tracks {

class Recording {
public:
    explicit Recording(Tracks tracks) : tracks_(std::move(tracks)), picker_(tracks_.table) {}
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() = default;

    [[nodiscard]] const Tracks& tracks() const { return tracks_; }

    // A frame's place among those that were recorded.
    [[nodiscard]] std::optional<std::size_t> find(double frame) const;

    // These are in the order of the animals' ids. If the file has no velocities, they are worked out.
    [[nodiscard]] Table pets_at(std::size_t place, const Topology& topology) const;
    [[nodiscard]] std::span<const std::uint32_t> animals_at(std::size_t place) const;
    [[nodiscard]] std::vector<std::string> labels_at(std::size_t place) const;

private:
    void add_velocities(Table& pets, std::size_t place, const Topology& topology) const;

    Tracks tracks_;
    io::RowPicker picker_;
};

// Throws InputError, naming the nearest of the ascending frames.
[[noreturn]] void refuse_frame(double frame, std::span<const double> frames, const std::string& whose);

}  // namespace shoal::tracks
