#include "render/painter.hpp"

#include <cairo-svg.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "render/labels.hpp"
#include "render/links.hpp"
#include "render/pets.hpp"
#include "render/style.hpp"
#include "render/walls.hpp"
#include "shoal/error.hpp"

namespace shoal::render {
namespace {

cairo_status_t add_to_text(void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
}

template <class T>
void reorder(std::vector<T>& items, const std::vector<std::uint32_t>& order) {
    std::vector<T> moved(items.size());
    for (std::size_t n = 0; n < items.size(); ++n) moved[n] = items[order[n]];
    items = std::move(moved);
}

}  // namespace

Scene scene_of(Simulation& simulation, std::optional<std::uint32_t> background) {
    Scene scene;
    simulation.draw(scene, background);
    std::vector<std::uint32_t> order(scene.sprites.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t n) { return scene.sprites[n].id; });
    reorder(scene.sprites, order);
    reorder(scene.cones, order);

    std::vector<std::uint32_t> new_places(order.size());
    for (std::uint32_t place = 0; place < order.size(); ++place) new_places[order[place]] = place;
    for (Label& label : scene.pet_labels) label.owner = new_places[label.owner];
    std::ranges::sort(scene.pet_labels, {}, &Label::owner);
    return scene;
}

struct Painter::Parts {
    Camera camera;
    bool with_rings;
    Surface trails{nullptr, cairo_surface_destroy};
    Scene scene;

    [[nodiscard]] std::uint32_t ground() const { return scene.background.value_or(style().ground); }

    void trace_ground(cairo_t* pen) const {
        const Projected low = camera.project(scene.world.low);
        const Projected high = camera.project(scene.world.high);
        cairo_rectangle(pen, low.x, high.y, high.x - low.x, low.y - high.y);
    }

    void paint_within_world(cairo_t* pen, void (*paint_layer)(cairo_t*, const Scene&, const Camera&)) const {
        cairo_save(pen);
        if (has_ground(scene)) {
            // A clip of whole pixels is far quicker to draw through.
            cairo_set_antialias(pen, CAIRO_ANTIALIAS_NONE);
            trace_ground(pen);
            cairo_clip(pen);
            cairo_set_antialias(pen, CAIRO_ANTIALIAS_DEFAULT);
        }
        paint_layer(pen, scene, camera);
        cairo_restore(pen);
    }

    void paint_ground(cairo_t* pen) const {
        const Projected low = camera.project(scene.world.low);
        const Projected high = camera.project(scene.world.high);
        cairo_save(pen);
        trace_ground(pen);
        set_color(pen, ground());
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
        set_color(pen, ink_on(ground()), style().edges.opacity);
        cairo_set_line_width(pen, 1);
        cairo_stroke(pen);
    }

    // The camera moves with the crowd of an open world, and trails must stay where they were left.
    void carry_trails(const Camera& before) {
        const Projected then = before.project(camera.centre());
        const Projected now = camera.project(camera.centre());
        Surface carried = image(camera.size(), CAIRO_FORMAT_ARGB32);
        const Pen pen = pen_on(carried);
        cairo_translate(pen.get(), now.x, now.y);
        cairo_scale(pen.get(), now.scale / then.scale, now.scale / then.scale);
        cairo_set_source_surface(pen.get(), trails.get(), -then.x, -then.y);
        cairo_pattern_set_filter(cairo_get_source(pen.get()), CAIRO_FILTER_BILINEAR);
        if (then.scale > 0) cairo_paint(pen.get());
        trails = std::move(carried);
    }

    // Each byte loses one more than its share, or small ones would round back to themselves.
    void extend_trails() const {
        cairo_surface_flush(trails.get());
        const auto kept = static_cast<int>(std::lround(256 * style().trails.kept));
        const std::size_t size = std::size_t{4} * camera.size().width * camera.size().height;
        for (unsigned char& byte : std::span(cairo_image_surface_get_data(trails.get()), size))
            byte = std::max((byte * kept + 128) / 256 - 1, 0);
        cairo_surface_mark_dirty(trails.get());
        paint_pets(pen_on(trails).get(), scene, camera, style().trails.size);
    }

    void paint(const Surface& surface, bool with_labels) const {
        const Pen pen = pen_on(surface);
        // A chosen background fills the margins too, as paper would.
        set_color(pen.get(), has_ground(scene) && !scene.background ? style().surround : ground());
        cairo_paint(pen.get());
        if (has_ground(scene)) paint_ground(pen.get());
        paint_within_world(pen.get(), paint_links);
        if (trails) {
            cairo_set_source_surface(pen.get(), trails.get(), 0, 0);
            cairo_paint_with_alpha(pen.get(), style().trails.opacity);
        }
        paint_pets(pen.get(), scene, camera, 1);
        if (scene.dimensions == 3 && !scene.is_open) paint_edges(pen.get());
        paint_within_world(pen.get(), paint_walls);
        if (with_rings) paint_within_world(pen.get(), paint_rings);
        if (with_labels) paint_labels(pen.get(), scene, camera);
        if (const cairo_status_t status = cairo_status(pen.get()); status != CAIRO_STATUS_SUCCESS) {
            throw Error(std::string("cannot draw this world: ") + cairo_status_to_string(status));
        }
        cairo_surface_flush(surface.get());
    }

    [[nodiscard]] Surface picture() const {
        Surface surface = image(camera.size(), CAIRO_FORMAT_RGB24);
        paint(surface, /*with_labels=*/true);
        return surface;
    }
};

Painter::Painter(Size size, bool with_trails, bool with_rings)
    : parts_(std::make_unique<Parts>(Parts{Camera(size), with_rings})) {
    if (with_trails) parts_->trails = image(size, CAIRO_FORMAT_ARGB32);
}

Painter::~Painter() = default;

void Painter::take(Scene scene) {
    const Camera before = parts_->camera;
    const bool may_have_moved = parts_->scene.is_open;
    parts_->scene = std::move(scene);
    parts_->camera.follow(parts_->scene);
    if (!parts_->trails) return;
    if (may_have_moved) parts_->carry_trails(before);
    parts_->extend_trails();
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
    parts_->paint(surface, /*with_labels=*/false);
    cairo_surface_finish(surface.get());
    text.insert(text.rfind("</svg>"), labels_as_svg(parts_->scene, parts_->camera));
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
