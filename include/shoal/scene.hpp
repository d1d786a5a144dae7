// One moment of a run as its `view:` shows it, ready for any renderer. A colour is 0xRRGGBB.
#pragma once

#include <string>
#include <vector>

#include "shoal/topology.hpp"

#pragma GCC visibility push(default)
namespace shoal {

enum class Shape : std::uint8_t { arrow, circle, square, triangle, diamond, cross };

/// A pet that can be seen. It is laid out to be copied to a graphics card as it is.
struct Sprite {
    std::array<float, 3> position;  ///< from Scene::focus.low, so that floats are precise enough
    float size;
    float ring;  ///< a radius to show around it, or 0
    std::uint32_t id;
    std::uint32_t color;
    std::array<std::int8_t, 3> direction;  ///< its longest part is ±127
    Shape shape;
};

/// A link that can be seen, laid out as a Sprite is.
struct LinkLine {
    std::array<float, 3> from;  ///< from Scene::focus.low
    std::array<float, 3> to;    ///< at the end of the shortest way, and so perhaps beyond a seam
    float width;                ///< 1 is the usual thin line
    float arrow_gap;            ///< how far short of `to` its arrow points, or -1 if it is undirected
    std::uint32_t color;
};

/// What a view's `label:` gives for one agent, laid out as a Sprite is.
struct Label {
    double number;
    std::int32_t word;    ///< an index of Scene::label_words; or -1 if it is the number that is shown
    std::uint32_t owner;  ///< an index of Scene::sprites, or of Scene::patch_colors
};

/// The shapes of a `walls:` section. One that crosses a seam is there once for each side.
struct WallCircle {
    Vec centre{};
    double radius = 0;
};

struct WallLine {
    Vec from{};
    Vec to{};
};

struct Box {
    Vec low{};
    Vec high{};
};

struct Scene {
    /// Beyond these, pets, links and patches are sampled evenly.
    static constexpr std::size_t most_sprites = 2'000'000;
    static constexpr std::size_t most_links = 250'000;
    static constexpr std::size_t most_patches_along = 4096;

    /// Beyond this many pets, or patches, those have no labels.
    static constexpr std::size_t most_labels = std::size_t{1} << 20;

    /// Stands among `link_ids` for a line of `line-to:`.
    static constexpr std::uint32_t no_link = UINT32_MAX;

    int dimensions = 2;
    Box world;
    Box focus;  ///< what to look at: the world, or where most pets are along an open axis
    bool is_open = false;
    std::array<bool, 3> wraps{};

    std::size_t population = 0;   ///< hidden pets too
    std::vector<Sprite> sprites;  ///< breed by breed, and in no set order within one

    std::array<std::size_t, 2> patches{};     ///< columns and rows
    std::vector<std::uint32_t> patch_colors;  ///< row by row from the bottom

    std::optional<Vec> trace;

    /// For each sprite, the degrees of its ring that it sees. Empty if no view gives a `cone:`.
    std::vector<float> cones;

    std::size_t link_count = 0;            ///< those that are not seen too
    std::vector<LinkLine> links;           ///< and then the lines of `line-to:`
    std::vector<WallCircle> wall_circles;  ///< wall patches are among the patches' colours
    std::vector<WallLine> wall_lines;

    std::vector<std::uint32_t> link_ids;  ///< for each of `links`
    std::optional<std::uint32_t> background;

    std::vector<Label> pet_labels;
    std::vector<Label> patch_labels;
    std::vector<std::string> label_words;
};

}  // namespace shoal
#pragma GCC visibility pop
