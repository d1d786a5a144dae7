#include "render/strokes.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "render/pets.hpp"
#include "render/span.hpp"
#include "render/style.hpp"

namespace shoal::render {
namespace {

// A link in the world, or a copy of it beyond a seam.
struct Course {
    Vec from{};
    Vec way{};

    [[nodiscard]] Vec at(double share) const {
        return {from[0] + way[0] * share, from[1] + way[1] * share, from[2] + way[2] * share};
    }
};

// A link's shaft or its head: a span of its course, and the widths at the two ends of that.
struct Piece {
    Span span;
    double start_width;
    double end_width;

    [[nodiscard]] double width_at(double share) const {
        return std::lerp(start_width, end_width, (share - span.start) / (span.end - span.start));
    }
};

Stroke::End between(const Stroke::End& from, const Stroke::End& to, double share) {
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
            std::lerp(from.width, to.width, share)};
}

class StrokeList {
public:
    StrokeList(const Scene& scene, const Camera& camera)
        : scene_(scene),
          camera_(camera),
          line_scale_(line_scale(camera.size())),
          least_pet_(least_pet_pixels(camera.size(), scene.sprites.size())) {}

    void add_link(std::size_t number) {
        const LinkLine& link = scene_.links[number];
        Course course;
        Vec shift{};  // brings the far end back into the world
        for (int a = 0; a < 3; ++a) {
            course.from[a] = scene_.focus.low[a] + link.from[a];
            course.way[a] = static_cast<double>(link.to[a]) - link.from[a];
            if (!scene_.wraps[a]) continue;
            const double length = scene_.world.high[a] - scene_.world.low[a];
            if (course.from[a] + course.way[a] < scene_.world.low[a]) shift[a] = length;
            if (course.from[a] + course.way[a] > scene_.world.high[a]) shift[a] = -length;
        }

        const auto& links = style().links;
        const double width = std::min(link.width * links.pixels, links.most_pixels) * line_scale_;
        const double head_length = style().arrows.pixels * line_scale_ + style().arrows.widths * width;
        const Span head = head_of(link, shifted(course, shift, all_axes), head_length);

        // Across a corner a link may pass through a copy of the world that holds neither of its ends.
        const int crossed = (shift[0] != 0 ? 1 : 0) | (shift[1] != 0 ? 2 : 0) | (shift[2] != 0 ? 4 : 0);
        for (int axes = 0; axes <= crossed; ++axes) {
            if ((axes & ~crossed) != 0) continue;
            const Course copy = shifted(course, shift, axes);
            add_piece(copy, {{0, head.start}, width, width}, number);
            if (!head.is_empty()) add_piece(copy, {head, head_length * style().arrows.spread, 0}, number);
        }
    }

    // Together they get no more ink than would cover a share of the picture. Very faint lines would be slow
    // to draw and would round to nothing, so beyond some point there are fewer instead.
    std::vector<Stroke> take_faded() {
        const double room = style().links.most_cover * camera_.size().width * camera_.size().height;
        const double share = std::min(room / ink_, 1.0);
        const double opacity = std::max(share, style().links.least_opacity);
        // Multiples of the golden ratio spread evenly, and keep the same links as the share changes.
        std::erase_if(strokes_, [&](const Stroke& stroke) {
            return std::fmod(static_cast<double>(stroke.link) * std::numbers::phi, 1) >= share / opacity;
        });
        for (Stroke& stroke : strokes_) stroke.opacity *= opacity;
        return std::move(strokes_);
    }

private:
    static constexpr int all_axes = 7;

    static Course shifted(Course course, const Vec& shift, int axes) {
        for (int a = 0; a < 3; ++a) course.from[a] += (axes >> a & 1) != 0 ? shift[a] : 0;
        return course;
    }

    // It is empty, and at the far end, if the link is undirected or has no room for a head.
    [[nodiscard]] Span head_of(const LinkLine& link, const Course& course, double head_length) const {
        constexpr Span none{1, 1};
        constexpr double nudge = 1e-3;
        if (link.arrow_gap < 0) return none;
        const Projected end = camera_.project(course.at(1));
        const Projected near_end = camera_.project(course.at(1 - nudge));
        if (end.scale == 0 || near_end.scale == 0) return none;
        // As long as the link would look, were it all as far away as its end.
        const double length = std::hypot(end.x - near_end.x, end.y - near_end.y) / nudge;
        const double gap = std::max(link.arrow_gap * end.scale, least_pet_ / 2);
        if (length < 2 * gap + style().arrows.room * head_length) return none;
        return {1 - (gap + head_length) / length, 1 - gap / length};
    }

    void add_piece(const Course& course, const Piece& piece, std::size_t number) {
        const double widest = piece.start_width;
        const Vec first = course.at(0);
        const Vec last = course.at(1);
        Span span = piece.span;
        // On the ground it runs on a little, so that the world's edge cuts it and leaves no notch.
        const double beyond = has_ground(scene_) ? widest / camera_.project(first).scale : 0;
        for (int a = 0; a < 3; ++a) {
            if (scene_.wraps[a])
                span.keep(first[a], last[a], scene_.world.low[a] - beyond, scene_.world.high[a] + beyond);
        }
        span.keep(camera_.depth_of(first), camera_.depth_of(last), 2 * style().camera.nearest,
                  std::numeric_limits<double>::infinity());
        if (span.is_empty()) return;

        const Projected start = camera_.project(course.at(span.start));
        const Projected end = camera_.project(course.at(span.end));
        Span seen;
        seen.keep(start.x, end.x, -widest, camera_.size().width + widest);
        seen.keep(start.y, end.y, -widest, camera_.size().height + widest);
        const double length = std::hypot(end.x - start.x, end.y - start.y) * (seen.end - seen.start);
        if (!(length > 0)) return;

        const Stroke::End from{start.x, start.y, piece.width_at(span.start)};
        const Stroke::End to{end.x, end.y, piece.width_at(span.end)};
        strokes_.push_back({.from = between(from, to, seen.start),
                            .to = between(from, to, seen.end),
                            .color = scene_.links[number].color,
                            .opacity = 1 - (start.haze + end.haze) / 2,
                            .link = number});
        ink_ += length * (from.width + to.width) / 2;
    }

    const Scene& scene_;
    const Camera& camera_;
    double line_scale_;
    double least_pet_;
    std::vector<Stroke> strokes_;
    double ink_ = 0;  // in square pixels
};

}  // namespace

// Links that a view has widened fade apart from the rest, and lie on top, so that a few stand out of a crowd.
std::vector<Stroke> strokes_of(const Scene& scene, const Camera& camera) {
    StrokeList thin(scene, camera);
    StrokeList wide(scene, camera);
    for (std::size_t n = 0; n < scene.links.size(); ++n) (scene.links[n].width > 1 ? wide : thin).add_link(n);
    std::vector<Stroke> strokes = thin.take_faded();
    std::ranges::copy(wide.take_faded(), std::back_inserter(strokes));
    return strokes;
}

}  // namespace shoal::render
