// Only what is in sight is traced, since a wall may reach far beyond what Cairo's coordinates can hold.
#include "render/walls.hpp"

#include <cmath>

#include "render/span.hpp"
#include "render/style.hpp"

namespace shoal::render {
namespace {

void trace_wall(cairo_t* pen, const WallLine& line, const Camera& camera, double margin) {
    const Projected from = camera.project(line.from);
    const Projected to = camera.project(line.to);
    Span seen;
    seen.keep(from.x, to.x, -margin, camera.size().width + margin);
    seen.keep(from.y, to.y, -margin, camera.size().height + margin);
    if (seen.is_empty()) return;
    cairo_move_to(pen, std::lerp(from.x, to.x, seen.start), std::lerp(from.y, to.y, seen.start));
    cairo_line_to(pen, std::lerp(from.x, to.x, seen.end), std::lerp(from.y, to.y, seen.end));
}

// The arc that lies inside a circle round the picture, by the law of cosines.
void trace_wall(cairo_t* pen, const WallCircle& circle, const Camera& camera, double margin) {
    const auto [width, height] = camera.size();
    const Projected centre = camera.project(circle.centre);
    const double radius = circle.radius * centre.scale;
    const double reach = std::hypot(width, height) / 2 + margin;
    const double apart = std::hypot(width / 2.0 - centre.x, height / 2.0 - centre.y);
    if (!(std::abs(apart - radius) < reach)) return;
    const double cosine = (apart * apart + radius * radius - reach * reach) / (2 * apart * radius);
    const double half = std::acos(std::clamp(cosine, -1.0, 1.0));
    const double middle = std::atan2(height / 2.0 - centre.y, width / 2.0 - centre.x);
    cairo_new_sub_path(pen);
    cairo_arc(pen, centre.x, centre.y, radius, middle - half, middle + half);
}

}  // namespace

void paint_walls(cairo_t* pen, const Scene& scene, const Camera& camera) {
    const double width = style().walls.pixels * line_scale(camera.size());
    cairo_save(pen);
    for (const WallLine& line : scene.wall_lines) trace_wall(pen, line, camera, width);
    for (const WallCircle& circle : scene.wall_circles) trace_wall(pen, circle, camera, width);
    set_color(pen, style().walls.color);
    cairo_set_line_width(pen, width);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(pen);
    cairo_restore(pen);
}

}  // namespace shoal::render
