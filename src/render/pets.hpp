// Draws a scene's pets, and their rings.
#pragma once

#include "render/canvas.hpp"

namespace shoal::render {

// At that share of their size.
void paint_pets(cairo_t* pen, const Scene& scene, const Camera& camera, double share);

void paint_rings(cairo_t* pen, const Scene& scene, const Camera& camera);

}  // namespace shoal::render
