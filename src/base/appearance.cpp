#include "base/appearance.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/text.hpp"

namespace shoal {
namespace {

struct NamedColor {
    std::string_view name;
    std::uint32_t color;
};

// The values are those of CSS.
constexpr auto named_colors = std::to_array<NamedColor>({
    {"black", 0x000000},  {"white", 0xffffff},   {"gray", 0x808080},      {"grey", 0x808080},
    {"silver", 0xc0c0c0}, {"red", 0xff0000},     {"crimson", 0xdc143c},   {"maroon", 0x800000},
    {"tomato", 0xff6347}, {"coral", 0xff7f50},   {"salmon", 0xfa8072},    {"orange", 0xffa500},
    {"gold", 0xffd700},   {"yellow", 0xffff00},  {"khaki", 0xf0e68c},     {"beige", 0xf5f5dc},
    {"tan", 0xd2b48c},    {"brown", 0xa52a2a},   {"sienna", 0xa0522d},    {"olive", 0x808000},
    {"lime", 0x00ff00},   {"green", 0x008000},   {"darkgreen", 0x006400}, {"teal", 0x008080},
    {"cyan", 0x00ffff},   {"skyblue", 0x87ceeb}, {"turquoise", 0x40e0d0}, {"steelblue", 0x4682b4},
    {"blue", 0x0000ff},   {"navy", 0x000080},    {"indigo", 0x4b0082},    {"purple", 0x800080},
    {"violet", 0xee82ee}, {"magenta", 0xff00ff}, {"pink", 0xffc0cb},      {"lightgray", 0xd3d3d3},
});

// Okabe and Ito's colours, which people with colour blindness can tell apart.
constexpr auto distinct_colors =
    std::to_array<std::uint32_t>({0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0xf0e442, 0x0072b2, 0xd55e00});

struct Palette {
    std::string_view name;
    std::array<std::uint32_t, 5> stops;

    [[nodiscard]] bool is_cyclic() const { return stops.front() == stops.back(); }
};

// The first four sample the public-domain maps of van der Walt, Smith and Firing.
constexpr auto palettes = std::to_array<Palette>({
    {"viridis", {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725}},
    {"magma", {0x000004, 0x51127c, 0xb73779, 0xfc8961, 0xfcfdbf}},
    {"inferno", {0x000004, 0x57106e, 0xbc3754, 0xf98e09, 0xfcffa4}},
    {"plasma", {0x0d0887, 0x7e03a8, 0xcc4778, 0xf89540, 0xf0f921}},
    {"gray", {0x000000, 0x404040, 0x808080, 0xbfbfbf, 0xffffff}},
    {"red", {0x000000, 0x701010, 0xd83030, 0xf09890, 0xffffff}},
    {"green", {0x000000, 0x105820, 0x30a848, 0x98d8a0, 0xffffff}},
    {"blue", {0x000000, 0x103070, 0x3070d8, 0x98b8f0, 0xffffff}},
    // Its darkest part is light enough to see on a dark ground.
    {"twilight", {0xe2d9e2, 0x6296d2, 0x7443a8, 0xd06856, 0xe2d9e2}},
    {category_palette, {}},
});

// After the distinct colours, the hue goes round by the golden angle, which keeps near numbers far apart.
std::uint32_t category_color(double number) {
    constexpr double golden_turn = 0.3819660112501051;
    const double whole = std::floor(number);
    if (!std::isfinite(whole)) return wall_color;
    if (whole >= 0 && whole < distinct_colors.size()) return distinct_color(static_cast<std::size_t>(whole));
    const double hue = std::fmod(whole, 1e9) * golden_turn;
    const double lightness = 112 + 38 * std::abs(std::fmod(whole, 3));
    std::uint32_t color = 0;
    for (const double third : {0, 1, 2}) {
        const double part = lightness + 44 * std::cos(2 * std::numbers::pi * (hue - third / 3));
        color = color << 8 | static_cast<std::uint32_t>(part);
    }
    return color;
}

template <class Entries>
std::vector<std::string> names_of(const Entries& entries) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const auto& entry : entries) names.emplace_back(entry.name);
    return names;
}

}  // namespace

std::optional<std::uint32_t> color_named(std::string_view name) {
    std::string text = lowercase(name);
    const auto known = std::ranges::find(named_colors, text, &NamedColor::name);
    if (known != named_colors.end()) return known->color;
    if (text.size() == 4) text = {text[0], text[1], text[1], text[2], text[2], text[3], text[3]};
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    std::uint32_t color = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, color, 16).ptr != end) return std::nullopt;
    return color;
}

std::vector<std::string> color_names() {
    return names_of(named_colors);
}

std::uint32_t distinct_color(std::size_t n) {
    return distinct_colors[n % distinct_colors.size()];
}

std::uint32_t link_color(std::size_t n) {
    constexpr auto colors = std::to_array<std::uint32_t>({0x66748a, 0xa8794d, 0x4f9585, 0x8c6fae, 0xa85f6d});
    return colors[n % colors.size()];
}

std::vector<std::string> palette_names() {
    return names_of(palettes);
}

std::uint32_t shade(int palette, double share) {
    if (palettes[palette].name == category_palette) return category_color(share);
    if (palettes[palette].is_cyclic()) share -= std::floor(share);
    const auto& stops = palettes[palette].stops;
    const double along = (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    std::uint32_t color = 0;
    for (const int shift : {0, 8, 16}) {
        const double from = (stops[below] >> shift) & 0xff;
        const double to = (stops[below + 1] >> shift) & 0xff;
        color |=
            static_cast<std::uint32_t>(std::lround(from + (to - from) * (along - static_cast<double>(below))))
            << shift;
    }
    return color;
}

std::vector<std::string> shape_names() {
    return {"arrow", "circle", "square", "triangle", "diamond", "cross"};
}

}  // namespace shoal
