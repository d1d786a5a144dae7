// Whole tracks: a table in which each row is one animal in one frame.
#pragma once

#include "tracks/sightings.hpp"
#include "tracks/track_table.hpp"

namespace shoal::tracks {

struct Tracks {
    Table table;                 // the rows that have a position, in the file's order; NaN is a gap
    std::vector<Column> others;  // the columns that fill no field, if they were asked for
    Sightings sightings;
    std::vector<std::string> names;  // if the ids are text, those of `sightings` are places in this
    std::vector<std::string> notes;

    std::optional<double> fps;  // as the file's comments state it

    // If the column of frames holds times, how many of its units make a second.
    std::optional<double> times_in_a_second;

    // Velocities are in seconds if the frame rate is known, and else in the units of the column of frames.
    // python/shoal/tracks.py has the same rule, for a rate that its caller may have replaced.
    [[nodiscard]] double frames_in_unit_time() const { return fps ? times_in_a_second.value_or(*fps) : 1; }

    // As the file writes it.
    [[nodiscard]] std::string label_of(std::uint32_t animal) const;
};

enum class Others : std::uint8_t { left_out, kept };

// A table with no column of frames is frame 0. Throws InputError with the row and column.
Tracks read_tracks(TrackTable& table, Others others, Threads& threads);

// Of a column of times with that name; nothing if they may be numbers of frames.
std::optional<double> times_in_a_second(const std::string& name, std::span<const double> values);

}  // namespace shoal::tracks
