#include "render/links.hpp"

#include <cmath>

#include "render/strokes.hpp"

namespace shoal::render {

void paint_links(cairo_t* pen, const Scene& scene, const Camera& camera) {
    for (const Stroke& stroke : strokes_of(scene, camera)) {
        const Stroke::End& from = stroke.from;
        const Stroke::End& to = stroke.to;
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        const auto trace_corner = [&](const Stroke::End& end, int side) {
            const double aside = side * end.width / 2 / length;
            cairo_line_to(pen, end.x - (to.y - from.y) * aside, end.y + (to.x - from.x) * aside);
        };
        trace_corner(from, 1);
        trace_corner(to, 1);
        trace_corner(to, -1);
        trace_corner(from, -1);
        set_color(pen, stroke.color, stroke.opacity);
        cairo_fill(pen);
    }
}

}  // namespace shoal::render
