#include "render/pets.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/style.hpp"

namespace shoal::render {
namespace {

// The angle in the picture at which a pet at `point` faces.
double facing(const Sprite& sprite, Vec point, const Camera& camera) {
    const Projected at = camera.project(point);
    for (int a = 0; a < 3; ++a) point[a] += sprite.direction[a] / (127 * at.scale);
    const Projected ahead = camera.project(point);
    return std::atan2(ahead.y - at.y, ahead.x - at.x);
}

bool is_in_sight(const Projected& at, double reach, Size size) {
    return at.scale > 0 && at.x > -reach && at.x < size.width + reach && at.y > -reach &&
           at.y < size.height + reach;
}

void trace_outline(cairo_t* pen, const Outline& outline, const Projected& at, double size, double angle) {
    if (outline.corners.empty()) return cairo_arc(pen, at.x, at.y, size / 2, 0, 2 * std::numbers::pi);
    const double cosine = size * std::cos(angle);
    const double sine = size * std::sin(angle);
    for (const auto& [x, y] : outline.corners) {
        cairo_line_to(pen, at.x + x * cosine - y * sine, at.y + x * sine + y * cosine);
    }
}

// A circle's centre, and its copies beyond each seam that it reaches over.
std::vector<Vec> images_of(const Vec& centre, double radius, const Scene& scene) {
    std::vector<Vec> images = {centre};
    for (int a = 0; a < 3; ++a) {
        if (!scene.wraps[a]) continue;
        const double length = scene.world.high[a] - scene.world.low[a];
        for (const Vec& image : std::vector(images)) {
            if (centre[a] - radius < scene.world.low[a]) images.emplace_back(image)[a] += length;
            if (centre[a] + radius > scene.world.high[a]) images.emplace_back(image)[a] -= length;
        }
    }
    return images;
}

void trace_ring(cairo_t* pen, const Projected& at, double radius, double angle, double cone) {
    const double half = cone * std::numbers::pi / 360;
    cairo_new_sub_path(pen);
    if (cone < 360) cairo_move_to(pen, at.x, at.y);
    cairo_arc(pen, at.x, at.y, radius, angle - half, angle + half);
    cairo_close_path(pen);
}

}  // namespace

Vec position_of(const Sprite& sprite, const Scene& scene) {
    Vec point{};
    for (int a = 0; a < 3; ++a) point[a] = scene.focus.low[a] + sprite.position[a];
    return point;
}

double least_pet_pixels(Size size, std::size_t sprites) {
    const auto& enlarging = style().enlarging;
    const double scale = std::max(size.width, size.height) / enlarging.for_side;
    const double room = std::sqrt(1.0 * size.width * size.height / static_cast<double>(sprites));
    return std::clamp(enlarging.share_of_room * room, enlarging.least_pixels * scale,
                      enlarging.most_pixels * scale);
}

void paint_pets(cairo_t* pen, const Scene& scene, const Camera& camera, double share) {
    const auto& pets = style().pets;
    const double least = least_pet_pixels(camera.size(), scene.sprites.size());
    for (const Sprite& sprite : scene.sprites) {
        const Vec point = position_of(sprite, scene);
        const Projected at = camera.project(point);
        const double size = std::clamp(sprite.size * at.scale, least, pets.most_pixels);
        if (!is_in_sight(at, size / 2, camera.size())) continue;
        if (size < pets.dot_below_pixels) {
            const double side = size * share * pets.dot_side;
            cairo_rectangle(pen, at.x - side / 2, at.y - side / 2, side, side);
        } else {
            const Outline& outline = style().shapes.at(static_cast<std::size_t>(sprite.shape));
            trace_outline(pen, outline, at, size * share, outline.turns ? facing(sprite, point, camera) : 0);
        }
        set_color(pen, sprite.color, 1 - at.haze);
        cairo_fill(pen);
    }
}

void paint_rings(cairo_t* pen, const Scene& scene, const Camera& camera) {
    const auto has_ring = [](const Sprite& sprite) { return sprite.ring > 0; };
    const auto ringed = static_cast<std::size_t>(std::ranges::count_if(scene.sprites, has_ring));
    // In a crowd they are sampled by id, so that the same pets keep theirs.
    const std::size_t every =
        std::max<std::size_t>((ringed + style().rings.most - 1) / style().rings.most, 1);
    cairo_set_line_width(pen, 1);
    for (std::size_t n = 0; n < scene.sprites.size(); ++n) {
        const Sprite& sprite = scene.sprites[n];
        if (!has_ring(sprite) || sprite.id % every != 0) continue;
        const double cone = scene.cones.empty() ? 360 : scene.cones[n];
        for (const Vec& centre : images_of(position_of(sprite, scene), sprite.ring, scene)) {
            const Projected at = camera.project(centre);
            const double radius = std::min(sprite.ring * at.scale, style().pets.most_pixels);
            if (is_in_sight(at, radius, camera.size()))
                trace_ring(pen, at, radius, facing(sprite, centre, camera), cone);
        }
        set_color(pen, sprite.color, style().rings.opacity);
        cairo_stroke(pen);
    }
}

}  // namespace shoal::render
