#include "sweep/journal.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "sweep/lines.hpp"

namespace shoal::sweep {
namespace {

using Json = nlohmann::ordered_json;

// A sweep without maps keeps the first version, so that an older Shoal can still finish it.
constexpr int plain_version = 1;
constexpr int version_with_maps = 2;
constexpr std::string_view opening = R"({"format":"shoal sweep")";
constexpr double sync_every_ms = 10'000;

Json to_json(const ParamValue& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Json to_json(const std::optional<Topology>& topology) {
    if (!topology) return nullptr;
    Json axes = Json::array();
    for (const Axis& axis : topology->axes)
        axes.push_back({number_text(axis.lo), number_text(axis.hi), name_of(axis.edge)});
    return {{"axes", axes},
            {"metric", name_of(topology->metric)},
            {"search_radius", topology->search_radius ? number_text(*topology->search_radius) : ""},
            {"confines", topology->confines}};
}

Json describe(const Design& design) {
    Json fixed = Json::object();
    for (const auto& [name, value] :
         design.model.resolve_params(design.options.params, design.options.preset)) {
        if (std::ranges::count(design.varied, name, &Varied::name) == 0) fixed[name] = to_json(value);
    }
    Json varied = Json::object();
    for (const auto& [name, values] : design.varied) {
        for (const ParamValue& value : values) varied[name].push_back(to_json(value));
    }
    const Maps& maps = design.options.maps;
    Json all = {{"format", "shoal sweep"},
                {"format_version", maps.empty() ? plain_version : version_with_maps},
                {"version", version()},
                {"model_sha256", design.model.sha256()},
                {"options",
                 {{"vary", varied},
                  {"set", fixed},
                  {"seed", design.options.seed},
                  {"seeds", design.seeds},
                  {"steps", design.steps},
                  {"burn-in", design.burn_in},
                  {"topology", to_json(design.model.topology())}}},
                {"model", design.model.source()}};
    for (const auto& [field, map] : maps)
        all["maps"][field] = {{"file", map.origin().name}, {"sha256", map.origin().sha256}};
    return all;
}

std::string checksum_of(std::string_view row) {
    return fmt::format("{:08x} ", crc32_z(0, reinterpret_cast<const Bytef*>(row.data()), row.size()));
}

// A file may be moved or renamed, so only its hash counts.
std::string difference_of_maps(const Json& begun, const Json& now) {
    for (const auto& [field, map] : begun.items()) {
        const std::string file = map.at("file");
        if (!now.contains(field)) return fmt::format("--map {}={}", field, file);
        if (now.at(field).at("sha256") == map.at("sha256")) continue;
        return fmt::format("another map for `{}`: {} then had the SHA-256 {}", field, file,
                           map.at("sha256").get<std::string>());
    }
    for (const auto& [field, map] : now.items()) {
        if (!begun.contains(field)) return fmt::format("no map for `{}`", field);
    }
    return "";
}

// What differs, or nothing.
std::string difference(const Json& begun, const Json& now) {
    if (begun.at("model_sha256") != now.at("model_sha256")) return "another text of the model";
    for (const auto& [option, value] : now.at("options").items()) {
        const Json& before = begun.at("options").at(option);
        if (before != value) return fmt::format("--{} {:.200}", option, before.dump());
    }
    return difference_of_maps(begun.value("maps", Json::object()), now.value("maps", Json::object()));
}

}  // namespace

Journal::Journal(const std::string& path) : file_(path), content_(read_file(path, SIZE_MAX)) {
    const std::size_t end = content_.find('\n');
    const bool was_hardly_begun =
        end == std::string::npos && content_.starts_with(opening.substr(0, content_.size()));
    if (was_hardly_begun) return;
    header_ = content_.substr(0, end);
    try {
        const Json begun = Json::parse(header_);
        const std::string first_version = begun.at("version");
        if (begun.at("format_version") != plain_version && begun.at("format_version") != version_with_maps)
            throw InputError(
                fmt::format("{} is from Shoal {}, and needs one as new to finish it", path, first_version));
        earlier_ = {first_version, begun.at("model"), begun.at("options").at("seed")};
    } catch (const Json::exception&) {
        throw InputError(
            fmt::format("{} is damaged, or is not an unfinished sweep; move it out of the way", path));
    }
}

Journal::~Journal() {
    if (header_.empty()) file_.remove();
}

void Journal::begin(const Design& design) {
    file_.clear();
    // A map's file may have a name that is not UTF-8.
    header_ = describe(design).dump(-1, ' ', false, Json::error_handler_t::replace);
    file_.append(header_ + '\n');
}

std::vector<std::string> Journal::resume(const Design& design) {
    std::string changed = "options that cannot be read";
    try {
        changed = difference(Json::parse(header_), describe(design));
    } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): refused just below
    }
    if (!changed.empty()) {
        throw InputError(
            fmt::format("{} is an unfinished sweep with {}\nGive the same model and options to finish it, or "
                        "delete it to start again.",
                        file_.path(), changed));
    }

    // A row that was torn or damaged is simply run again.
    std::vector<std::string> rows;
    std::size_t start = header_.size() + 1;
    for (std::size_t end = 0; (end = content_.find('\n', start)) != std::string::npos; start = end + 1) {
        const std::string line = content_.substr(start, end + 1 - start);
        std::string row = line.substr(line.find(' ') + 1);
        if (line == checksum_of(row) + row && run_in(row) >= 1 && run_in(row) <= design.runs())
            rows.push_back(std::move(row));
    }
    if (start != content_.size()) file_.append("\n");
    content_ = {};
    return rows;
}

void Journal::add(const std::string& line) {
    file_.append(checksum_of(line) + line);
    if (since_sync_.ms() < sync_every_ms) return;
    file_.sync();
    since_sync_ = {};
}

std::string Journal::record() const {
    Json all = Json::parse(header_);
    if (all.at("version") != version()) all["finished_by_version"] = version();
    return all.dump(2) + '\n';
}

}  // namespace shoal::sweep
