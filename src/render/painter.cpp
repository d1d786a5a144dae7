#include "render/painter.hpp"

#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "shoal/error.hpp"

namespace shoal::render {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Pen = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;
using Corner = std::array<double, 2>;

constexpr std::uint32_t surround = 0x080b10;
constexpr std::uint32_t ground = 0x10151c;

// Outlines of size 1 that point along x.
constexpr auto arrow = std::to_array<Corner>({{0.5, 0}, {-0.4, 0.3}, {-0.22, 0}, {-0.4, -0.3}});
constexpr auto triangle = std::to_array<Corner>({{0.5, 0}, {-0.25, 0.43}, {-0.25, -0.43}});
constexpr auto diamond = std::to_array<Corner>({{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}});

Surface image(Size size, cairo_format_t format) {
    Surface made(cairo_image_surface_create(format, size.width, size.height), cairo_surface_destroy);
    if (cairo_surface_status(made.get()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc();
    return made;
}

Pen pen_on(const Surface& surface) {
    return {cairo_create(surface.get()), cairo_destroy};
}

cairo_status_t add_to_text(void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
}

void set_color(cairo_t* pen, std::uint32_t color, double alpha = 1) {
    const auto part = [&](int shift) { return (color >> shift & 0xff) / 255.0; };
    cairo_set_source_rgba(pen, part(16), part(8), part(0), alpha);
}

void outline(cairo_t* pen, Shape shape, const Projected& at, double size, double angle) {
    const auto bar = [&](double across, double up) {
        cairo_rectangle(pen, at.x - across * size, at.y - up * size, 2 * across * size, 2 * up * size);
    };
    const auto polygon = [&](std::span<const Corner> corners, double turn) {
        const double cosine = size * std::cos(turn);
        const double sine = size * std::sin(turn);
        for (const auto& [x, y] : corners)
            cairo_line_to(pen, at.x + x * cosine - y * sine, at.y + x * sine + y * cosine);
    };
    if (size < 3) return bar(0.44, 0.44);  // a dot, and far quicker than a round one
    switch (shape) {
        case Shape::arrow: return polygon(arrow, angle);
        case Shape::triangle: return polygon(triangle, angle);
        case Shape::diamond: return polygon(diamond, 0);
        case Shape::circle: return cairo_arc(pen, at.x, at.y, size / 2, 0, 2 * std::numbers::pi);
        case Shape::square: return bar(0.45, 0.45);
        case Shape::cross: bar(0.48, 0.12); return bar(0.12, 0.48);
    }
}

}  // namespace

Scene scene_of(Simulation& simulation) {
    Scene scene;
    simulation.draw(scene);
    std::ranges::sort(scene.sprites, {}, &Sprite::id);
    return scene;
}

struct Painter::Parts {
    Camera camera;
    Surface trails{nullptr, cairo_surface_destroy};
    Scene scene;

    void paint_ground(cairo_t* pen) const {
        const Projected low = camera.project(scene.world.low);
        const Projected high = camera.project(scene.world.high);
        cairo_save(pen);
        cairo_rectangle(pen, low.x, high.y, high.x - low.x, low.y - high.y);
        set_color(pen, ground);
        if (!scene.patch_colors.empty()) {
            const Size patches{static_cast<int>(scene.patches[0]), static_cast<int>(scene.patches[1])};
            const Surface picture = image(patches, CAIRO_FORMAT_RGB24);
            std::ranges::copy(scene.patch_colors,
                              reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(picture.get())));
            cairo_surface_mark_dirty(picture.get());
            cairo_translate(pen, low.x, low.y);
            cairo_scale(pen, (high.x - low.x) / patches.width, (high.y - low.y) / patches.height);
            cairo_set_source_surface(pen, picture.get(), 0, 0);
            cairo_pattern_set_filter(cairo_get_source(pen), high.x - low.x < patches.width
                                                                ? CAIRO_FILTER_GOOD
                                                                : CAIRO_FILTER_NEAREST);
        }
        cairo_fill(pen);
        cairo_restore(pen);
    }

    void paint_edges(cairo_t* pen) const {
        const auto corner = [&](int bits) {
            const auto along = [&](int a) {
                return (bits >> a & 1) != 0 ? scene.world.high[a] : scene.world.low[a];
            };
            return camera.project({along(0), along(1), along(2)});
        };
        for (int bits = 0; bits < 8; ++bits) {
            for (const int bit : {1, 2, 4}) {
                if ((bits & bit) != 0) continue;
                cairo_move_to(pen, corner(bits).x, corner(bits).y);
                cairo_line_to(pen, corner(bits | bit).x, corner(bits | bit).y);
            }
        }
        set_color(pen, 0xffffff, 0.19);
        cairo_set_line_width(pen, 1);
        cairo_stroke(pen);
    }

    void paint_sprites(cairo_t* pen, double shrink) const {
        const auto [width, height] = camera.size();
        // Pets too small to see are drawn larger, as far as there is room. The limits are for 800 pixels.
        const double density = std::max(width, height) / 800.0;
        const double room = std::sqrt(1.0 * width * height / static_cast<double>(scene.sprites.size()));
        const double least = std::clamp(0.3 * room, 1.2 * density, 9 * density);
        for (const Sprite& sprite : scene.sprites) {
            Vec point{};
            for (int a = 0; a < 3; ++a) point[a] = scene.focus.low[a] + sprite.position[a];
            const Projected at = camera.project(point);
            const double size = std::clamp(sprite.size * at.scale, least, 1000 * density) * shrink;
            const bool is_seen =
                at.scale > 0 && at.x > -size && at.x < width + size && at.y > -size && at.y < height + size;
            if (!is_seen) continue;
            for (int a = 0; a < 3; ++a) point[a] += sprite.direction[a] / (127 * at.scale);
            const Projected ahead = camera.project(point);
            outline(pen, sprite.shape, at, size, std::atan2(ahead.y - at.y, ahead.x - at.x));
            set_color(pen, sprite.color, 1 - at.haze);
            cairo_fill(pen);
        }
    }

    // Each byte loses a twentieth and a little more, or small ones would round back to themselves.
    void extend_trails() const {
        cairo_surface_flush(trails.get());
        const std::size_t size = std::size_t{4} * camera.size().width * camera.size().height;
        for (unsigned char& byte : std::span(cairo_image_surface_get_data(trails.get()), size))
            byte = std::max((byte * 243 + 128) / 256 - 1, 0);
        cairo_surface_mark_dirty(trails.get());
        paint_sprites(pen_on(trails).get(), 0.6);
    }

    void paint(const Surface& surface) const {
        const Pen pen = pen_on(surface);
        const bool has_ground = scene.dimensions == 2 && !scene.is_open;
        set_color(pen.get(), has_ground ? surround : ground);
        cairo_paint(pen.get());
        if (has_ground) paint_ground(pen.get());
        if (trails) {
            cairo_set_source_surface(pen.get(), trails.get(), 0, 0);
            cairo_paint_with_alpha(pen.get(), 0.5);
        }
        paint_sprites(pen.get(), 1);
        if (scene.dimensions == 3 && !scene.is_open) paint_edges(pen.get());
        if (const cairo_status_t status = cairo_status(pen.get()); status != CAIRO_STATUS_SUCCESS) {
            throw Error(std::string("cannot draw this world: ") + cairo_status_to_string(status));
        }
        cairo_surface_flush(surface.get());
    }

    [[nodiscard]] Surface picture() const {
        Surface surface = image(camera.size(), CAIRO_FORMAT_RGB24);
        paint(surface);
        return surface;
    }
};

Painter::Painter(Size size, bool with_trails) : parts_(std::make_unique<Parts>(Parts{Camera(size)})) {
    if (with_trails) parts_->trails = image(size, CAIRO_FORMAT_ARGB32);
}

Painter::~Painter() = default;

void Painter::take(Scene scene) {
    parts_->scene = std::move(scene);
    parts_->camera.follow(parts_->scene);
    if (parts_->trails) parts_->extend_trails();
}

std::string Painter::png() const {
    std::string bytes;
    cairo_surface_write_to_png_stream(parts_->picture().get(), add_to_text, &bytes);
    return bytes;
}

std::string Painter::svg() const {
    std::string text;
    const auto [width, height] = parts_->camera.size();
    const Surface surface(cairo_svg_surface_create_for_stream(add_to_text, &text, width, height),
                          cairo_surface_destroy);
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
    parts_->paint(surface);
    cairo_surface_finish(surface.get());
    // Patches are an image, which a viewer would otherwise blur.
    return text.insert(text.find("<svg ") + 5, R"(style="image-rendering: pixelated" )");
}

std::string Painter::pixels() const {
    const Surface surface = parts_->picture();
    const auto [width, height] = parts_->camera.size();
    return {reinterpret_cast<const char*>(cairo_image_surface_get_data(surface.get())),
            std::size_t{4} * width * height};
}

}  // namespace shoal::render
