// The shapes and figures that `render` shares with the lab. Both read them from web/src/world/style.json.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace shoal::render {

struct Outline {
    bool turns;                                  // with its pet
    std::vector<std::array<double, 2>> corners;  // for size 1, pointing along x; a circle has none
};

struct Style {
    std::uint32_t surround;
    std::uint32_t ground;
    std::vector<Outline> shapes;  // in the order of shoal::Shape

    struct {
        double dot_below_pixels;  // a smaller pet is a square dot, whatever its shape
        double dot_side;          // as a share of its size
        double most_pixels;
    } pets;

    // Pets too small to see are drawn at a share of the room that each has, within limits.
    struct {
        double share_of_room;
        double least_pixels;
        double most_pixels;
        double for_side;  // the limits are for a picture this long, and grow with it
    } enlarging;

    struct {
        double kept;  // from one tick to the next
        double opacity;
        double size;  // as a share of the pet's
    } trails;

    struct {
        std::size_t most;
        double opacity;
    } rings;

    // Pixels of links, arrows and walls grow with the picture, as those of `enlarging` do.
    struct {
        double pixels;  // the width of one of size 1
        double most_pixels;
        double most_cover;     // links fade if their ink would cover more than this share of the picture
        double least_opacity;  // and are sampled if they would be fainter than this
    } links;

    struct {
        double pixels;  // a head is this long,
        double widths;  // and this many of its link's widths more
        double spread;  // its width, as a share of its length
        double room;    // how many heads long a link must be, between its pets, to have one
    } arrows;

    struct {
        std::uint32_t color;
        double pixels;
    } walls;

    // Of a 3D world.
    struct {
        double opacity;
    } edges;

    // For labels and edges, which must stand out from any ground.
    struct {
        std::uint32_t on_dark;
        std::uint32_t on_light;
        double light_above;  // the brightness, from 0 to 1, at which a ground counts as light
    } ink;

    struct {
        double pixels;      // the font's size
        double gap;         // between a pet and its label
        double halo;        // the width of the outline that parts a pet's label from what lies under it
        double most_cover;  // pets have no labels if those would cover more than this share of the picture
        int digits;         // of a number that is not whole
        std::size_t most_letters;
    } labels;

    // How much of its colour a pet loses beyond the point that the camera looks at.
    struct {
        double rate;
        double most;
    } haze;

    struct {
        double field_of_view;  // in radians, as are yaw and pitch
        double yaw;
        double pitch;
        double easing;   // the share of the way to the focus's size that a frame goes
        double nearest;  // the least depth that is drawn, as a share of that of the point looked at
    } camera;
};

const Style& style();

// Whichever of the two inks stands out from that colour.
std::uint32_t ink_on(std::uint32_t ground);

}  // namespace shoal::render
