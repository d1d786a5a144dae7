// Draws a scene's pets, and their rings.
#pragma once

#include "render/canvas.hpp"

namespace shoal::render {

Vec position_of(const Sprite& sprite, const Scene& scene);

// Pets too small to see are drawn this large.
double least_pet_pixels(Size size, std::size_t sprites);

// At that share of their size.
void paint_pets(cairo_t* pen, const Scene& scene, const Camera& camera, double share);

void paint_rings(cairo_t* pen, const Scene& scene, const Camera& camera);

}  // namespace shoal::render
