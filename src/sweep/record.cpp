#include "sweep/record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace shoal::sweep {
namespace {

Record to_json(const ParamValue& value) {
    return std::visit([](const auto& held) { return Record(held); }, value);
}

Record to_json(const std::optional<Topology>& topology) {
    if (!topology) return nullptr;
    Record axes = Record::array();
    for (const Axis& axis : topology->axes)
        axes.push_back({number_text(axis.lo), number_text(axis.hi), name_of(axis.edge)});
    return {{"axes", axes},
            {"metric", name_of(topology->metric)},
            {"search_radius", topology->search_radius ? number_text(*topology->search_radius) : ""},
            {"confines", topology->confines}};
}

// A file may be moved or renamed, so only its hash counts.
void add_files(Record& options, const tracks::Loader& loader) {
    for (const tracks::BreedFile& file : loader.loads()) options["load"][file.breed()] = file.sha256();
    for (const tracks::BreedFile& file : loader.replays()) options["replay"][file.breed()] = file.sha256();
    if (const std::optional<double> frame = loader.frame()) options["frame"] = *frame;
    if (!loader.choices().names.empty()) options["column"] = loader.choices().names;
}

// Those that only version 3 has. Each is left out unless it is in use.
Record later_options(const Design& design) {
    Record options = Record::object();
    if (!design.points.columns().empty()) {
        Record& points = options["design"];
        for (const Varied& column : design.points.columns()) points["params"].push_back(column.name);
        points["points"] = design.points.count();
        points["sha256"] = design.points.sha256();
    }
    if (design.has_same_seeds) options["same-seeds"] = true;
    if (design.has_sd) options["sd"] = true;
    if (design.has_series()) options["series"] = {{"every", design.series_every}};
    if (design.loader) add_files(options, *design.loader);
    return options;
}

// A record names its options as the command does.
std::string spelt(std::string option, Caller caller) {
    if (caller == Caller::command) return "--" + option;
    if (option == "set") return "`params`";
    if (option == "column") return "`columns`";
    std::ranges::replace(option, '-', '_');
    return '`' + option + '`';
}

std::string option_text(const std::string& option, const Record& value, Caller caller) {
    if (option == "design") {
        return fmt::format("a design of {} points for {}, whose values had the SHA-256 {}",
                           value.at("points").dump(), list_of(value.at("params"), "and"),
                           value.at("sha256").get<std::string>());
    }
    const std::string name = spelt(option, caller);
    if (option == "load" || option == "replay")
        return fmt::format("{} of tables whose texts had the SHA-256 {}", name, value.dump());
    if (option == "series")
        return fmt::format("{} and {} {}", name, spelt("every", caller), value.at("every").dump());
    return value.is_boolean() ? name : fmt::format("{} {:.200}", name, value.dump());
}

std::string difference_of_options(const Record& begun, const Record& now, Caller caller) {
    for (const auto& [option, value] : now.items()) {
        if (!begun.contains(option)) return "no " + spelt(option, caller);
    }
    for (const auto& [option, value] : begun.items()) {
        if (!now.contains(option) || now.at(option) != value) return option_text(option, value, caller);
    }
    return "";
}

// A file may be moved or renamed, so only its hash counts.
std::string difference_of_maps(const Record& begun, const Record& now, Caller caller) {
    for (const auto& [field, map] : begun.items()) {
        const std::string file = map.at("file");
        if (!now.contains(field))
            return caller == Caller::command ? fmt::format("--map {}={}", field, file)
                                             : fmt::format("a map for `{}`", field);
        if (now.at(field).at("sha256") == map.at("sha256")) continue;
        return fmt::format("another map for `{}`: {} then had the SHA-256 {}", field, file,
                           map.at("sha256").get<std::string>());
    }
    for (const auto& [field, map] : now.items()) {
        if (!begun.contains(field)) return fmt::format("no map for `{}`", field);
    }
    return "";
}

}  // namespace

Record record_of(const Design& design) {
    Params unswept = design.model.resolve_params(design.options.params, design.options.preset);
    for (const std::string& name : design.swept_params()) unswept.erase(name);
    Record fixed = Record::object();
    for (const auto& [name, value] : unswept) fixed[name] = to_json(value);
    Record varied = Record::object();
    for (const auto& [name, values] : design.varied) {
        for (const ParamValue& value : values) varied[name].push_back(to_json(value));
    }

    // A sweep has the oldest version that can describe it, so that an older Shoal can still finish it.
    const Maps& maps = design.options.maps;
    Record options = later_options(design);
    int format_version = maps.empty() ? 1 : 2;
    if (!options.empty()) format_version = 3;

    options.update({{"vary", varied},
                    {"set", fixed},
                    {"seed", design.options.seed},
                    {"seeds", design.seeds},
                    {"steps", design.steps},
                    {"burn-in", design.burn_in},
                    {"topology", to_json(design.model.topology())}});
    Record all = {{"format", "shoal sweep"}, {"format_version", format_version},
                  {"version", version()},    {"model_sha256", design.model.sha256()},
                  {"options", options},      {"model", design.model.source()}};
    for (const auto& [field, map] : maps)
        all["maps"][field] = {{"file", map.origin().name}, {"sha256", map.origin().sha256}};
    return all;
}

std::string difference(const Record& begun, const Record& now, Caller caller) {
    if (begun.at("model_sha256") != now.at("model_sha256")) return "another text of the model";
    std::string changed = difference_of_options(begun.at("options"), now.at("options"), caller);
    if (!changed.empty()) return changed;
    return difference_of_maps(begun.value("maps", Record::object()), now.value("maps", Record::object()),
                              caller);
}

}  // namespace shoal::sweep
