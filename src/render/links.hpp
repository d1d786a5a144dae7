// Draws a scene's links.
#pragma once

#include "render/canvas.hpp"

namespace shoal::render {

void paint_links(cairo_t* pen, const Scene& scene, const Camera& camera);

}  // namespace shoal::render
