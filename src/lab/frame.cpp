#include "lab/frame.hpp"

#include <bit>
#include <span>

#include "lab/json_text.hpp"

namespace shoal::lab {
namespace {

using nlohmann::json;

static_assert(sizeof(Sprite) == 32 && sizeof(LinkLine) == 36 && sizeof(Label) == 16 &&
                  std::endian::native == std::endian::little,
              "as web/src/engine/frame.ts reads");

json to_json(const Box& box) {
    return {{"low", box.low}, {"high", box.high}};
}

json walls_of(const Scene& scene) {
    json circles = json::array();
    for (const auto& [centre, radius] : scene.wall_circles)
        circles.push_back({{"centre", centre}, {"radius", radius}});
    json lines = json::array();
    for (const auto& [from, to] : scene.wall_lines) lines.push_back({{"from", from}, {"to", to}});
    return {{"circles", circles}, {"lines", lines}};
}

// In groups of one breed and way. Each has its count, but a hub's has only the first of its other ends.
json to_json(const std::vector<PetLink>& links) {
    constexpr std::size_t most_ends = 500;
    constexpr std::array ways{"undirected", "out", "in"};
    json groups = json::array();
    for (auto first = links.begin(); first != links.end();) {
        const auto last =
            std::find_if(first, links.end(), [&](const PetLink& link) { return link.breed != first->breed; });
        std::array<std::vector<std::int64_t>, ways.size()> ends;
        for (const PetLink& link : std::span(first, last))
            ends.at(static_cast<std::size_t>(link.way)).push_back(link.other_end);
        for (std::size_t way = 0; way < ways.size(); ++way) {
            const std::size_t count = ends[way].size();
            if (count == 0) continue;
            ends[way].resize(std::min(count, most_ends));
            groups.push_back(
                {{"breed", first->breed}, {"way", ways[way]}, {"count", count}, {"ends", ends[way]}});
        }
        first = last;
    }
    return groups;
}

json to_json(const Subject& subject) {
    using enum Subject::Kind;
    if (subject.kind == pet || subject.kind == link)
        return {{"kind", subject.kind == pet ? "pet" : "link"}, {"id", subject.id}};
    json object = {{"kind", "patch"}, {"x", subject.point[0]}, {"y", subject.point[1]}};
    if (subject.kind == zone) object.update({{"kind", "zone"}, {"breed", subject.breed}});
    return object;
}

json to_json(const Inspection& inspection) {
    const Pet& agent = inspection.agent;
    json object = {{"id", agent.id},          {"breed", agent.breed},          {"position", agent.position},
                   {"fields", json::array()}, {"links", to_json(agent.links)}, {"related", json::array()}};
    for (const auto& [name, value] : agent.fields) object["fields"].push_back({name, json_of(value)});
    for (const auto& [breed, id, subject] : inspection.related)
        object["related"].push_back({{"breed", breed}, {"id", id}, {"subject", to_json(subject)}});
    if (inspection.extent) object["extent"] = *inspection.extent;
    return object;
}

json to_json(const std::vector<PlotData>& plots) {
    json all = json::array();
    for (const PlotData& plot : plots) {
        all.push_back({{"total", plot.total},
                       {"heights", plot.heights},
                       {"places", plot.places},
                       {"low", plot.low},
                       {"high", plot.high},
                       {"below", plot.below},
                       {"above", plot.above},
                       {"missing", plot.missing}});
    }
    return all;
}

json to_json(const std::vector<Change>& changes) {
    json all = json::array();
    for (const auto& [tick, action] : changes) {
        if (const auto* click = std::get_if<Click>(&action))
            all.push_back({{"tick", tick}, {"x", click->x}, {"y", click->y}});
        if (const auto* press = std::get_if<Press>(&action))
            all.push_back({{"tick", tick}, {"button", press->button}});
        if (const auto* assignment = std::get_if<Assignment>(&action))
            all.push_back(
                {{"tick", tick}, {"name", assignment->name}, {"value", json_of(assignment->value)}});
    }
    return all;
}

template <class T>
json or_null(const std::optional<T>& value) {
    return value ? to_json(*value) : json();
}

template <class T>
void append(std::string& bytes, std::span<const T> items) {
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

}  // namespace

std::string frame_of(const Scene& scene, const Moment& moment, const Record& record) {
    const std::size_t width = record.latest.size();
    std::string header = text_of({{"run", moment.run},
                                  {"tick", moment.tick},
                                  {"dimensions", scene.dimensions},
                                  {"world", to_json(scene.world)},
                                  {"focus", to_json(scene.focus)},
                                  {"isOpen", scene.is_open},
                                  {"wraps", scene.wraps},
                                  {"population", scene.population},
                                  {"sprites", scene.sprites.size()},
                                  {"cones", scene.cones.size()},
                                  {"linkCount", scene.link_count},
                                  {"links", scene.links.size()},
                                  {"walls", walls_of(scene)},
                                  {"patches", scene.patches},
                                  {"rows", {record.rows.size() / width, width}},
                                  {"changes", to_json(record.changes)},
                                  {"trail", record.trail},
                                  {"petLabels", scene.pet_labels.size()},
                                  {"patchLabels", scene.patch_labels.size()},
                                  {"labelWords", scene.label_words},
                                  {"background", scene.background ? json(*scene.background) : json()},
                                  {"plots", or_null(moment.plots)},
                                  {"subject", or_null(moment.subject)},
                                  {"inspected", or_null(moment.inspected)}});
    while ((sizeof(std::uint32_t) + header.size()) % sizeof(double) != 0) header += ' ';
    const std::array length{static_cast<std::uint32_t>(header.size())};

    std::string bytes;
    append<std::uint32_t>(bytes, length);
    bytes += header;
    append<double>(bytes, record.rows);
    append<double>(bytes, record.latest);
    append<Label>(bytes, scene.pet_labels);
    append<Label>(bytes, scene.patch_labels);
    append<std::uint32_t>(bytes, scene.patch_colors);
    append<Sprite>(bytes, scene.sprites);
    append<float>(bytes, scene.cones);
    append<LinkLine>(bytes, scene.links);
    append<std::uint32_t>(bytes, scene.link_ids);
    return bytes;
}

}  // namespace shoal::lab
