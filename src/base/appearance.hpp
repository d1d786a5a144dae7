// The colours and shapes that a view may name. A colour is 0xRRGGBB.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shoal {

// A colour's name, `#rgb` or `#rrggbb`, in any letter case.
std::optional<std::uint32_t> color_named(std::string_view name);
std::vector<std::string> color_names();

// The nth of some colours that are easy to tell apart, for whatever has no colour of its own.
std::uint32_t distinct_color(std::size_t n);

// The same for breeds of links, whose colours are quieter than those of the pets that they join.
std::uint32_t link_color(std::size_t n);

// web/src/world/style.json has these two as well, and a test holds them to it.
inline constexpr std::uint32_t wall_color = 0x8b95a5;
inline constexpr std::uint32_t usual_background = 0x10151c;

// The palette that has a colour for each whole number.
inline constexpr std::string_view category_palette = "category";

std::vector<std::string> palette_names();

// The colour `share` of the way along the nth palette. Beyond its ends it stays the same, unless it is
// cyclic. For the category palette, `share` is the number of the category.
std::uint32_t shade(int palette, double share);

// In the order of shoal::Shape.
std::vector<std::string> shape_names();

}  // namespace shoal
