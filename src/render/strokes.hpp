// Where in the picture a scene's links go. web/src/world/link-placement.ts does the same for the lab.
#pragma once

#include "render/camera.hpp"

namespace shoal::render {

// A straight piece of a link, in pixels. An arrowhead is one that tapers to nothing.
struct Stroke {
    struct End {
        double x;
        double y;
        double width;
    };

    End from;
    End to;
    std::uint32_t color;
    double opacity;
    std::size_t link;  // its place among the scene's
};

// Those that are in sight, in the order to draw them. A crowd of them is fainter, or sampled.
std::vector<Stroke> strokes_of(const Scene& scene, const Camera& camera);

}  // namespace shoal::render
