// Cairo's surfaces and pens, with owners.
#pragma once

#include <cairo.h>

#include <memory>

#include "render/camera.hpp"

namespace shoal::render {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Pen = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

inline Surface image(Size size, cairo_format_t format) {
    Surface made(cairo_image_surface_create(format, size.width, size.height), cairo_surface_destroy);
    if (cairo_surface_status(made.get()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
    return made;
}

inline Pen pen_on(const Surface& surface) {
    return {cairo_create(surface.get()), cairo_destroy};
}

inline void set_color(cairo_t* pen, std::uint32_t color, double alpha = 1) {
    const auto part = [&](int shift) { return (color >> shift & 0xff) / 255.0; };
    cairo_set_source_rgba(pen, part(16), part(8), part(0), alpha);
}

}  // namespace shoal::render
