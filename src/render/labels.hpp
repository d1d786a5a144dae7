// The labels of a scene that have room to be read, as web/src/world/labels.ts chooses them.
#pragma once

#include <string>

#include "render/canvas.hpp"

namespace shoal::render {

void paint_labels(cairo_t* pen, const Scene& scene, const Camera& camera);

// The same as SVG elements. Cairo would turn their letters into outlines, which cannot be edited or searched.
std::string labels_as_svg(const Scene& scene, const Camera& camera);

}  // namespace shoal::render
