#include "lab/notices.hpp"

#include <bit>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>

#include "io/rows.hpp"

namespace shoal::lab {
namespace {

using nlohmann::json;

static_assert(sizeof(Sprite) == 32 && sizeof(LinkLine) == 36 && std::endian::native == std::endian::little,
              "as web/src/engine/frame.ts reads");

std::string text_of(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

json to_json(const ParamValue& value) {
    return std::visit([](const auto& held) { return json(held); }, value);
}

json to_json(const Params& params) {
    json object = json::object();
    for (const auto& [name, value] : params) object[name] = to_json(value);
    return object;
}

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

json to_json(const Maps& maps) {
    json all = json::array();
    for (const auto& [field, map] : maps) {
        const std::string& path = map.origin().name;
        std::error_code error;  // the lab's folder may have been removed
        const std::string full_path = std::filesystem::absolute(path, error);
        all.push_back({{"field", field}, {"path", path}, {"fullPath", error ? path : full_path}});
    }
    return all;
}

json to_json(const Pet& pet) {
    json fields = json::array();
    for (const auto& [name, value] : pet.fields) fields.push_back({name, to_json(value)});
    return {{"id", pet.id},
            {"breed", pet.breed},
            {"position", pet.position},
            {"fields", fields},
            {"links", to_json(pet.links)}};
}

json to_json(const Param& param) {
    json object = {{"name", param.name},
                   {"help", param.help},
                   {"value", to_json(param.value)},
                   {"choices", param.choices},
                   {"needsRestart", param.needs_restart}};
    if (const auto& slider = param.slider) {
        object["slider"] = {{"low", slider->low}, {"high", slider->high}};
        if (slider->step) object["slider"]["step"] = *slider->step;
    }
    return object;
}

json to_json(const Entry& entry) {
    json object = {{"name", entry.name},
                   {"title", entry.name},
                   {"summary", ""},
                   {"source", entry.source},
                   {"params", json::object()}};
    if (!entry.path.empty()) object.update({{"path", entry.path}, {"realPath", entry.real_path}});
    try {
        const Declarations declared =
            Model::from_source(entry.source, entry.name, {.reference = true}).declarations();
        if (!declared.name.empty()) object["title"] = declared.name;
        object["summary"] = declared.description.substr(0, declared.description.find("\n\n"));
        for (const auto& [key, text] : declared.about) {
            const auto preset = std::ranges::find(declared.presets, text, &Preset::name);
            if (key == "opens-with" && preset != declared.presets.end())
                object["params"] = to_json(preset->values);
        }
    } catch (const InputError&) {
        object["summary"] = entry.path;  // it still opens, with its mistakes shown
    }
    return object;
}

// `of_run` are the monitors with each array as its elements.
json to_json(const Declarations& declarations, const std::vector<Monitor>& of_run) {
    json object = {{"name", declarations.name},
                   {"description", declarations.description},
                   {"dimensions", declarations.dimensions},
                   {"params", json::array()},
                   {"presets", json::array()},
                   {"monitors", json::array()},
                   {"hasPets", !declarations.breeds.empty()},
                   {"hasBrush", declarations.has_brush},
                   {"hasRings", declarations.has_rings},
                   {"hasTrace", declarations.has_trace}};
    for (const Param& param : declarations.params) object["params"].push_back(to_json(param));
    for (const auto& [name, help, values] : declarations.presets) {
        object["presets"].push_back({{"name", name}, {"help", help}, {"values", to_json(values)}});
    }
    for (const Monitor& monitor : declarations.monitors) {
        constexpr std::array types{"number", "boolean", "vector"};
        Declarations alone{.dimensions = declarations.dimensions};
        std::ranges::copy_if(of_run, std::back_inserter(alone.monitors), [&](const Monitor& each) {
            return each.name == monitor.name || each.name.starts_with(monitor.name + '.');
        });
        object["monitors"].push_back({{"name", monitor.name},
                                      {"help", monitor.help},
                                      {"type", types.at(static_cast<std::size_t>(monitor.type))},
                                      {"hasBar", monitor.has_bar},
                                      {"isArray", monitor.is_array},
                                      {"columns", io::monitor_columns(alone)}});
    }
    return object;
}

// If an array cannot have its size, the run is about to say so.
std::vector<Monitor> monitors_of(const Model& model, const Params& params) {
    try {
        return model.declarations_for(params).monitors;
    } catch (const RunError&) {
        return {};
    }
}

json to_json(const std::vector<Diagnostic>& diagnostics) {
    json all = json::array();
    for (const Diagnostic& one : diagnostics) {
        all.push_back({{"line", one.line},
                       {"column", one.column},
                       {"length", one.length},
                       {"message", one.message},
                       {"hint", one.hint},
                       {"isWarning", one.is_warning}});
    }
    return all;
}

json to_json(const std::vector<Change>& changes) {
    json all = json::array();
    for (const auto& [tick, action] : changes) {
        if (const auto* click = std::get_if<Click>(&action))
            all.push_back({{"tick", tick}, {"x", click->x}, {"y", click->y}});
        if (const auto* assignment = std::get_if<Assignment>(&action))
            all.push_back(
                {{"tick", tick}, {"name", assignment->name}, {"value", to_json(assignment->value)}});
    }
    return all;
}

std::vector<Diagnostic> diagnostics_of(const std::exception& error) {
    if (const auto* mistakes = dynamic_cast<const CompileError*>(&error)) return mistakes->diagnostics();
    if (const auto* failure = dynamic_cast<const RunError*>(&error)) return {failure->diagnostic()};
    return {};
}

template <class T>
void append(std::string& bytes, std::span<const T> items) {
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

}  // namespace

std::string hello_notice(const Entry& opening) {
    static const json models = [] {
        json all = json::array();
        for (const ShippedModel& model : shipped_models())
            all.push_back(to_json(Entry{.name = model.name, .source = model.source}));
        return all;
    }();
    return text_of(
        {{"type", "hello"}, {"version", version()}, {"models", models}, {"opening", to_json(opening)}});
}

std::string file_notice(const std::string& source) {
    return text_of({{"type", "file"}, {"source", source}});
}

std::string state_notice(const State& state) {
    constexpr std::array phases{"empty", "starting", "running", "paused", "finished", "failed", "stopped"};
    return text_of({{"type", "state"},
                    {"run", state.run},
                    {"phase", phases.at(static_cast<std::size_t>(state.phase))},
                    {"isSlow", state.is_slow}});
}

std::string problem_notice(std::int64_t run, ProblemKind kind, const std::exception& error) {
    constexpr std::array kinds{"compile", "run", "request"};
    return text_of({{"type", "problem"},
                    {"run", run},
                    {"kind", kinds.at(static_cast<std::size_t>(kind))},
                    {"message", error.what()},
                    {"diagnostics", to_json(diagnostics_of(error))}});
}

std::string shown_notice(std::int64_t run, const std::deque<std::string>& lines) {
    return text_of({{"type", "shown"}, {"run", run}, {"lines", lines}});
}

std::string model_notice(std::int64_t run, const Model& model, bool is_new, const RunOptions& options) {
    json object = {{"type", "model"},
                   {"run", run},
                   {"seed", options.seed},
                   {"params", to_json(options.params)},
                   {"maps", to_json(options.maps)},
                   {"declarations", to_json(model.declarations(), monitors_of(model, options.params))}};
    if (is_new) {
        object["code"] = {
            {"source", model.source()}, {"sha256", model.sha256()}, {"warnings", to_json(model.warnings())}};
    }
    return text_of(object);
}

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
                                  {"inspectedId", moment.inspected_id ? json(*moment.inspected_id) : json()},
                                  {"inspected", moment.inspected ? to_json(*moment.inspected) : json()}});
    while ((sizeof(std::uint32_t) + header.size()) % sizeof(double) != 0) header += ' ';
    const std::array length{static_cast<std::uint32_t>(header.size())};

    std::string bytes;
    append<std::uint32_t>(bytes, length);
    bytes += header;
    append<double>(bytes, record.rows);
    append<double>(bytes, record.latest);
    append<std::uint32_t>(bytes, scene.patch_colors);
    append<Sprite>(bytes, scene.sprites);
    append<float>(bytes, scene.cones);
    append<LinkLine>(bytes, scene.links);
    return bytes;
}

}  // namespace shoal::lab
