#include "lab/notices.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "io/rows.hpp"
#include "lab/json_text.hpp"
#include "syntax/declared_names.hpp"

namespace shoal::lab {
namespace {

using nlohmann::json;

json to_json(const Params& params) {
    json object = json::object();
    for (const auto& [name, value] : params) object[name] = json_of(value);
    return object;
}

json to_json(const Maps& maps, const Maps& from_page) {
    json all = json::array();
    for (const auto& [field, map] : maps) {
        const std::string& path = map.origin().name;
        const bool is_from_page = from_page.contains(field);
        std::error_code error;  // the lab's folder may have been removed
        const std::string full_path = std::filesystem::absolute(path, error);
        all.push_back({{"field", field},
                       {"path", path},
                       {"fullPath", error || is_from_page ? path : full_path},
                       {"isFromPage", is_from_page}});
    }
    return all;
}

json to_json(const Plot& plot) {
    constexpr std::array kinds{"lines", "path", "histogram", "bars", "dots"};
    return {{"name", plot.name},
            {"help", plot.help},
            {"kind", kinds.at(static_cast<std::size_t>(plot.kind))},
            {"series", plot.series}};
}

json names_in(const std::string& source) {
    constexpr std::array kinds{"param",     "memory", "monitor", "breed",  "linkBreed",
                               "zoneBreed", "field",  "value",   "action", "def"};
    json all = json::array();
    for (const syntax::DeclaredName& name : syntax::declared_names({.text = source})) {
        all.push_back({{"name", name.name},
                       {"kind", kinds.at(static_cast<std::size_t>(name.kind))},
                       {"owner", name.owner},
                       {"line", name.line},
                       {"text", name.text},
                       {"help", name.help}});
    }
    return all;
}

json to_json(const std::vector<Explanation>& explanations) {
    constexpr std::array paces{"parallel", "serial", "inTurn", "allPairs"};
    json all = json::array();
    for (const Explanation& one : explanations) {
        json object = {
            {"line", one.line}, {"pace", paces.at(static_cast<std::size_t>(one.pace))}, {"lanes", one.lanes}};
        if (one.cause_line > 0) object["cause"] = {{"line", one.cause_line}, {"reason", one.cause}};
        all.push_back(std::move(object));
    }
    return all;
}

json to_json(const Param& param) {
    json object = {{"name", param.name},
                   {"help", param.help},
                   {"value", json_of(param.value)},
                   {"choices", param.choices},
                   {"needsRestart", param.needs_restart}};
    if (const auto& slider = param.slider) {
        object["slider"] = {{"low", slider->low}, {"high", slider->high}};
        if (slider->step) object["slider"]["step"] = *slider->step;
    }
    return object;
}

// What the gallery shows of a model, which must be checked to learn that.
json card_of(const Entry& entry) {
    json object = {{"name", entry.name}, {"title", entry.name},    {"summary", ""},
                   {"subject", ""},      {"source", entry.source}, {"params", json::object()}};
    if (!entry.path.empty()) object.update({{"path", entry.path}, {"realPath", entry.real_path}});
    try {
        const Declarations declared =
            Model::from_source(entry.source, entry.name, {.reference = true}).declarations();
        if (!declared.name.empty()) object["title"] = declared.name;
        object["summary"] = declared.description.substr(0, declared.description.find("\n\n"));
        for (const auto& [key, text] : declared.about) {
            if (key == "subject") object["subject"] = text;
            if (const std::optional<double> speed = parse_number(text); speed && key == "ticks-per-second")
                object["ticksPerSecond"] = *speed;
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
json to_json(const Monitor& monitor, const std::vector<Monitor>& of_run, int dimensions) {
    constexpr std::array types{"number", "boolean", "vector"};
    Declarations alone{.dimensions = dimensions};
    std::ranges::copy_if(of_run, std::back_inserter(alone.monitors), [&](const Monitor& each) {
        return each.name == monitor.name || each.name.starts_with(monitor.name + '.');
    });
    return {{"name", monitor.name},
            {"help", monitor.help},
            {"type", types.at(static_cast<std::size_t>(monitor.type))},
            {"hasBar", monitor.has_bar},
            {"isArray", monitor.is_array},
            {"columns", io::monitor_columns(alone)}};
}

json to_json(const Declarations& declarations, const std::vector<Monitor>& of_run) {
    json object = {{"name", declarations.name},
                   {"description", declarations.description},
                   {"dimensions", declarations.dimensions},
                   {"params", json::array()},
                   {"presets", json::array()},
                   {"monitors", json::array()},
                   {"buttons", json::array()},
                   {"plots", json::array()},
                   {"zones", declarations.zones},
                   {"hasPatches", declarations.has_patches},
                   {"hasPets", !declarations.breeds.empty()},
                   {"hasBrush", declarations.has_brush},
                   {"hasRings", declarations.has_rings},
                   {"hasTrace", declarations.has_trace}};
    for (const Param& param : declarations.params) object["params"].push_back(to_json(param));
    for (const auto& [name, help, values] : declarations.presets) {
        object["presets"].push_back({{"name", name}, {"help", help}, {"values", to_json(values)}});
    }
    for (const auto& [name, help] : declarations.buttons)
        object["buttons"].push_back({{"name", name}, {"help", help}});
    for (const Plot& plot : declarations.plots) object["plots"].push_back(to_json(plot));
    for (const Monitor& monitor : declarations.monitors)
        object["monitors"].push_back(to_json(monitor, of_run, declarations.dimensions));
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

std::vector<Diagnostic> diagnostics_of(const std::exception& error) {
    if (const auto* mistakes = dynamic_cast<const CompileError*>(&error)) return mistakes->diagnostics();
    if (const auto* failure = dynamic_cast<const RunError*>(&error)) return {failure->diagnostic()};
    return {};
}

json problem_of(std::int64_t run, ProblemKind kind, const std::exception& error) {
    constexpr std::array kinds{"compile", "run", "request"};
    return {{"type", "problem"},
            {"run", run},
            {"kind", kinds.at(static_cast<std::size_t>(kind))},
            {"message", error.what()},
            {"diagnostics", to_json(diagnostics_of(error))}};
}

}  // namespace

std::string hello_notice(const Entry& opening) {
    static const json models = [] {
        json all = json::array();
        for (const ShippedModel& model : shipped_models())
            all.push_back(card_of({.name = model.name, .source = model.source}));
        return all;
    }();
    return text_of(
        {{"type", "hello"}, {"version", version()}, {"models", models}, {"opening", card_of(opening)}});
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
    return text_of(problem_of(run, kind, error));
}

std::string mistakes_notice(std::int64_t run, const std::string& source, const std::exception& mistakes) {
    json object = problem_of(run, ProblemKind::compile, mistakes);
    // After any other failure, such as its not being text, it cannot be parsed.
    if (dynamic_cast<const CompileError*>(&mistakes) != nullptr)
        object["names"] = names_in(decode_text(source, "model"));
    return text_of(object);
}

std::string map_notice(std::int64_t run, const std::string& field, const std::string& name,
                       const MapAnswer& answer) {
    return text_of({{"type", "map"},
                    {"run", run},
                    {"field", field},
                    {"name", name},
                    {"refusal", answer.refusal ? json(*answer.refusal) : json()},
                    {"warnings", answer.warnings}});
}

std::string shown_notice(std::int64_t run, const std::deque<std::string>& lines) {
    return text_of({{"type", "shown"}, {"run", run}, {"lines", lines}});
}

std::string model_notice(std::int64_t run, const Model& model, bool is_new, const RunOptions& options,
                         const Maps& from_page) {
    json object = {{"type", "model"},
                   {"run", run},
                   {"seed", options.seed},
                   {"params", to_json(options.params)},
                   {"maps", to_json(options.maps, from_page)},
                   {"declarations", to_json(model.declarations(), monitors_of(model, options.params))}};
    object["declarations"]["mapFields"] = Simulation::map_fields(model);
    if (is_new) {
        object["code"] = {{"source", model.source()},
                          {"sha256", model.sha256()},
                          {"warnings", to_json(model.warnings())},
                          {"names", names_in(model.source())},
                          {"explanations", to_json(model.explanations())}};
    }
    return text_of(object);
}

}  // namespace shoal::lab
