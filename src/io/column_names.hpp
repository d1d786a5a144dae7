// What the names in the header of a tracker's or a spreadsheet's table mean.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::io {

// "Velocity X (m/s)", "velocity_x" and "velocity.x" all have one plain name.
std::string plain_name(std::string_view name);

// The places of the names that fit: the exact one, or else all that are alike.
std::vector<std::size_t> matches_of(std::string_view written, const std::vector<std::string>& names);

// The field of place or motion that trackers mean by such names as "X_mm", "pos_x" and "vx"; or nothing.
std::string tracked_field(std::string_view name);

// Whether it has "x" or "y" as a word of its own, as "head_x" has.
bool names_an_axis(std::string_view name, std::string_view axis);

// Whether a cell under a header states a unit, as "(micron)" and "cm/s" do.
bool is_unit(std::string_view cell);

// The kinds of column that say when a row was recorded. Of several, the first kind is the frame.
enum class Moment : std::uint8_t { frame, tick, step, time, timestamp };
std::optional<Moment> moment_named(std::string_view name);

// How many of the unit that a name such as "time (ms)" states make a second, or 0 if it states none.
double units_in_a_second(std::string_view name);

bool names_an_identity(std::string_view name);

// The places of the two columns that hold the ends of links, such as `source` and `target`.
std::optional<std::array<std::size_t, 2>> places_of_ends(const std::vector<std::string>& header);

// The degrees in the unit of angle that a name such as "heading (rad)" states, or 0 if it states none.
double degrees_in_unit(std::string_view name);

}  // namespace shoal::io
