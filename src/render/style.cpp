#include "render/style.hpp"

#include <nlohmann/json.hpp>

#include "base/appearance.hpp"
#include "base/embedded.hpp"

namespace shoal {

std::span<const EmbeddedFile> style_files();

namespace render {
namespace {

Style read_style() {
    const nlohmann::json file = nlohmann::json::parse(style_files().front().content);
    const auto color = [](const nlohmann::json& text) {
        return color_named(text.get<std::string>()).value_or(0);
    };
    const auto of = [&](const char* group, const char* name) { return file.at(group).at(name); };
    std::vector<Outline> shapes;
    for (const nlohmann::json& shape : file.at("shapes")) {
        shapes.push_back({shape.at("turns"), shape.at("corners")});
    }
    return {
        .surround = color(file.at("surround")),
        .ground = color(file.at("ground")),
        .shapes = std::move(shapes),
        .pets = {of("pets", "dotBelowPixels"), of("pets", "dotSide"), of("pets", "mostPixels")},
        .enlarging = {of("enlarging", "shareOfRoom"), of("enlarging", "leastPixels"),
                      of("enlarging", "mostPixels"), of("enlarging", "forSide")},
        .trails = {of("trails", "kept"), of("trails", "opacity"), of("trails", "size")},
        .rings = {of("rings", "most"), of("rings", "opacity")},
        .links = {of("links", "pixels"), of("links", "mostPixels"), of("links", "mostCover"),
                  of("links", "leastOpacity")},
        .arrows = {of("arrows", "pixels"), of("arrows", "widths"), of("arrows", "spread"),
                   of("arrows", "room")},
        .walls = {color(of("walls", "color")), of("walls", "pixels")},
        .edges = {of("edges", "opacity")},
        .ink = {color(of("ink", "onDark")), color(of("ink", "onLight")), of("ink", "lightAbove")},
        .labels = {of("labels", "pixels"), of("labels", "gap"), of("labels", "halo"),
                   of("labels", "mostCover"), of("labels", "digits"), of("labels", "mostLetters")},
        .haze = {of("haze", "rate"), of("haze", "most")},
        .camera = {of("camera", "fieldOfView"), of("camera", "yaw"), of("camera", "pitch"),
                   of("camera", "easing"), of("camera", "nearest")},
    };
}

}  // namespace

const Style& style() {
    static const Style shared = read_style();
    return shared;
}

// The weights are those of luma in Rec. 601.
std::uint32_t ink_on(std::uint32_t ground) {
    const double brightness =
        (0.299 * (ground >> 16 & 0xff) + 0.587 * (ground >> 8 & 0xff) + 0.114 * (ground & 0xff)) / 255;
    return brightness > style().ink.light_above ? style().ink.on_light : style().ink.on_dark;
}

}  // namespace render
}  // namespace shoal
