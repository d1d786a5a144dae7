// Draws the shapes of a `walls:` section, as web/src/world/walls.ts does for the lab.
#pragma once

#include "render/canvas.hpp"

namespace shoal::render {

void paint_walls(cairo_t* pen, const Scene& scene, const Camera& camera);

}  // namespace shoal::render
