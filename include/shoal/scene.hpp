// One moment of a run as its `view:` shows it, ready for any renderer. A colour is 0xRRGGBB.
#pragma once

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

struct Box {
    Vec low{};
    Vec high{};
};

struct Scene {
    /// Beyond these, pets and patches are sampled evenly.
    static constexpr std::size_t most_sprites = 2'000'000;
    static constexpr std::size_t most_patches_along = 4096;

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
};

}  // namespace shoal
#pragma GCC visibility pop
