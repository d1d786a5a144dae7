#include "render/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "render/pets.hpp"
#include "render/style.hpp"

namespace shoal::render {
namespace {

constexpr const char* font_family = "sans-serif";
constexpr double half_height_of_capitals = 0.36;  // as a share of the font's size

// `x` is its left end, and `y` its baseline.
struct PlacedLabel {
    std::string text;
    double x;
    double y;
    std::uint32_t ink;
    std::optional<std::uint32_t> halo;
};

double font_pixels(const Camera& camera) {
    return style().labels.pixels * line_scale(camera.size());
}

void choose_font(cairo_t* pen, const Camera& camera) {
    cairo_select_font_face(pen, font_family, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, font_pixels(camera));
}

// Neither Cairo nor XML takes a control character or a noncharacter.
std::string printable(const std::string& word) {
    std::u32string letters = code_points(word);
    const auto is_refused = [](char32_t c) {
        return c < U' ' || (c >= 0xfdd0 && c <= 0xfdef) || (c & 0xfffe) == 0xfffe;
    };
    std::ranges::replace_if(letters, is_refused, U' ');
    const std::size_t most = style().labels.most_letters;
    return to_utf8(letters.size() > most ? letters.substr(0, most - 1) + U'…' : letters);
}

std::string text_of(const Label& label, const Scene& scene) {
    if (label.word >= 0) return printable(scene.label_words[label.word]);
    const double number = label.number + 0.0;  // no -0
    const bool is_in_full =
        std::abs(number) < 1e15 && (number == std::floor(number) || std::abs(number) >= 1000);
    return is_in_full ? fmt::format("{:.0f}", number) : fmt::format("{:.{}g}", number, style().labels.digits);
}

class Layout {
public:
    Layout(const Scene& scene, const Camera& camera)
        : scene_(scene),
          camera_(camera),
          height_(font_pixels(camera)),
          ruler_(pen_on(image({1, 1}, CAIRO_FORMAT_A8))),
          columns_(cell_of(camera.size().width) + 1) {
        choose_font(ruler_.get(), camera);
    }

    std::vector<PlacedLabel> place_all() {
        place_on_patches();
        place_beside_pets();
        return std::move(placed_);
    }

private:
    [[nodiscard]] double width_of(const std::string& text) const {
        cairo_text_extents_t extents;
        cairo_text_extents(ruler_.get(), text.c_str(), &extents);
        return extents.x_advance;
    }

    void place_on_patches() {
        const double side = camera_.project(scene_.world.low).scale;
        if (side < height_ + style().labels.gap) return;
        for (const Label& label : scene_.patch_labels) {
            const std::size_t column = label.owner % scene_.patches[0];
            const std::size_t row = label.owner / scene_.patches[0];
            const Projected at = camera_.project({scene_.world.low[0] + static_cast<double>(column) + 0.5,
                                                  scene_.world.low[1] + static_cast<double>(row) + 0.5, 0});
            const std::string text = text_of(label, scene_);
            const double width = width_of(text);
            if (width > side) continue;
            placed_.push_back({text, at.x - width / 2, at.y + half_height_of_capitals * height_,
                               ink_on(scene_.patch_colors[label.owner])});
        }
    }

    // In a crowd nobody could tell whose a label was, so there are none. Otherwise the lower id has its way.
    void place_beside_pets() {
        const auto [width, height] = camera_.size();
        const double least_size = least_pet_pixels(camera_.size(), scene_.sprites.size());
        const double gap = style().labels.gap;
        const std::uint32_t ground = scene_.background.value_or(style().ground);
        double room = style().labels.most_cover * width * height;
        std::vector<std::pair<PlacedLabel, double>> wanted;
        for (const Label& label : scene_.pet_labels) {
            const Sprite& sprite = scene_.sprites[label.owner];
            const Projected at = camera_.project(position_of(sprite, scene_));
            const bool is_in_sight =
                at.scale > 0 && at.x >= 0 && at.x <= width && at.y >= 0 && at.y <= height;
            if (!is_in_sight) continue;
            const std::string text = text_of(label, scene_);
            const double length = width_of(text);
            room -= (length + 2 * gap) * (height_ + 2 * gap);
            if (room < 0) return;
            const double aside = std::max(sprite.size * at.scale, least_size) / 2 + gap;
            const double left = at.x + aside + length <= width ? at.x + aside : at.x - aside - length;
            const double middle = std::max(std::min(at.y, height - height_ / 2), height_ / 2);
            if (left >= 0)
                wanted.push_back(
                    {{text, left, middle + half_height_of_capitals * height_, ink_on(ground), ground},
                     length});
        }
        taken_.resize(columns_ * (cell_of(height) + 1));
        for (const auto& [label, length] : wanted) {
            if (claim(label, length)) placed_.push_back(label);
        }
    }

    // The picture is cut into cells, each of which one label may have.
    [[nodiscard]] std::size_t cell_of(double pixels) const {
        return static_cast<std::size_t>(std::max(pixels, 0.0) * 3 / height_);
    }

    bool claim(const PlacedLabel& label, double length) {
        std::vector<std::size_t> cells;
        const double bottom = std::min<double>(label.y, camera_.size().height);
        for (std::size_t row = cell_of(label.y - height_); row <= cell_of(bottom); ++row) {
            for (std::size_t column = cell_of(label.x); column <= cell_of(label.x + length); ++column)
                cells.push_back(row * columns_ + column);
        }
        if (std::ranges::any_of(cells, [&](std::size_t cell) { return taken_[cell]; })) return false;
        for (const std::size_t cell : cells) taken_[cell] = true;
        return true;
    }

    const Scene& scene_;
    const Camera& camera_;
    double height_;
    Pen ruler_;
    std::size_t columns_;
    std::vector<bool> taken_;
    std::vector<PlacedLabel> placed_;
};

// Finding a font takes time, so a scene with no labels does not.
std::vector<PlacedLabel> placed_labels(const Scene& scene, const Camera& camera) {
    if (scene.pet_labels.empty() && scene.patch_labels.empty()) return {};
    return Layout(scene, camera).place_all();
}

std::string xml_escaped(const std::string& text) {
    std::string escaped;
    for (const char c : text) {
        const bool is_markup = c == '<' || c == '>' || c == '&';
        escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

}  // namespace

void paint_labels(cairo_t* pen, const Scene& scene, const Camera& camera) {
    const std::vector<PlacedLabel> labels = placed_labels(scene, camera);
    if (labels.empty()) return;
    choose_font(pen, camera);
    cairo_set_line_width(pen, style().labels.halo * line_scale(camera.size()));
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    for (const PlacedLabel& label : labels) {
        cairo_move_to(pen, label.x, label.y);
        cairo_text_path(pen, label.text.c_str());
        if (label.halo) {
            set_color(pen, *label.halo);
            cairo_stroke_preserve(pen);
        }
        set_color(pen, label.ink);
        cairo_fill(pen);
    }
}

std::string labels_as_svg(const Scene& scene, const Camera& camera) {
    std::string elements;
    for (const PlacedLabel& label : placed_labels(scene, camera)) {
        const std::string halo = label.halo ? fmt::format(R"( stroke="#{:06x}")", *label.halo) : "";
        elements += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="#{:06x}"{}>{}</text>)", label.x, label.y,
                                label.ink, halo, xml_escaped(label.text)) +
                    '\n';
    }
    if (elements.empty()) return "";
    return fmt::format(
        R"(<g font-family="{}" font-size="{:.1f}" stroke-width="{:.1f}" stroke-linejoin="round" paint-order="stroke">)"
        "\n{}</g>\n",
        font_family, font_pixels(camera), style().labels.halo * line_scale(camera.size()), elements);
}

}  // namespace shoal::render
