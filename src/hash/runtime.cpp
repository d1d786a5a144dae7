#include "hash/runtime.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "io/csv.hpp"
#include "io/globals.hpp"

namespace shoal {
std::span<const EmbeddedFile> hash_files();
}

namespace shoal::hash {
namespace {

namespace fs = std::filesystem;
using Arguments = JavaScript::Arguments;
using Result = JavaScript::Result;

constexpr std::size_t most_file_bytes = std::size_t{1} << 30;
constexpr int deepest_folder = 12;  // so that a link that loops ends

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::set<std::string> files_in(const fs::path& project) {
    std::set<std::string> files;
    std::error_code error;
    if (fs::exists(project / "experiments.json", error)) files.insert("experiments.json");
    for (const char* folder : {"src", "data", "dependencies"}) {
        fs::recursive_directory_iterator entry(project / folder,
                                               fs::directory_options::follow_directory_symlink, error);
        for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
            // Such as the `._name.js.json` that macOS leaves in archives.
            const bool is_hidden = entry->path().filename().string().starts_with('.');
            if (is_hidden || entry.depth() > deepest_folder) entry.disable_recursion_pending();
            if (!is_hidden && entry->is_regular_file(error))
                files.insert(entry->path().lexically_relative(project));
        }
    }
    return files;
}

Json to_strict(const io::Json& value) {
    using Kind = io::Json::Kind;
    if (value.kind == Kind::boolean) return value.number != 0;
    if (value.kind == Kind::number) return value.number;
    if (value.kind == Kind::string) return value.text;
    if (value.kind == Kind::null) return nullptr;
    Json made = value.kind == Kind::array ? Json::array() : Json::object();
    for (const io::Json& item : value.items)
        (value.kind == Kind::array ? made.emplace_back() : made[item.key]) = to_strict(item);
    return made;
}

// The delimiter is the one that gives the first row the most cells, and a comma among equals.
Json rows_of(const Source& file) {
    std::vector<std::string> cells;
    const auto cells_with = [&](char delimiter) {
        return io::CsvReader(file.text, delimiter).read(cells) ? cells.size() : 0;
    };
    io::CsvReader reader(file.text, std::ranges::max({',', ';', '\t'}, {}, cells_with));
    Json rows = Json::array();
    while (reader.read(cells)) {
        if (reader.ended_in_quotes())
            throw InputError(
                fmt::format("{}, row {}: these quotes are never closed", file.name, reader.row()));
        if (cells.size() > 1 || !cells.front().empty()) rows.push_back(cells);
    }
    return rows;
}

}  // namespace

Runtime::Runtime(const Job& job, std::set<std::string>& said) : job_(job), said_(said) {
    provide_files();
    provide_space();
    script_.provide("say", [this](const Arguments& given) {
        job_.say(given.text(0));
        return Result();
    });
    script_.provide("suggest", [](const Arguments& given) {
        return suggest_or_list(given.text(0), Json::parse(given.text(1)).get<std::vector<std::string>>());
    });
    script_.provide("write", [this](const Arguments& given) {
        frame_ += given.text(0);
        return Result();
    });
    script_.run(std::string(hash_files().front().content), "runtime");
}

void Runtime::provide_files() {
    const auto source = [this](const Arguments& given) {
        const std::string path = fs::path(job_.project) / given.text(0);
        return Source{path, read_text(path, most_file_bytes)};
    };
    script_.provide("files", [this](const Arguments&) { return json_text(files_in(job_.project)); });
    script_.provide("read", [=](const Arguments& given) { return source(given).text; });
    script_.provide("readJson", [=](const Arguments& given) {
        return json_text(to_strict(io::JsonFile(source(given)).root()));
    });
    script_.provide("readCsv", [=](const Arguments& given) { return json_text(rows_of(source(given))); });
}

void Runtime::provide_space() {
    script_.provide("setTopology", [this](const Arguments& given) -> Result {
        const std::string text = given.text(0);
        const io::Globals globals =
            io::read_globals(text.empty() ? io::JsonFile::read(fs::path(job_.project) / "src/globals.json")
                                          : io::JsonFile({"the topology, as it was set", text}));
        for (const std::string& warning : globals.warnings) say_once(warning);
        topology_ = globals.topology;
        names_its_metric_ = globals.names_its_metric;
        return topology_.search_radius ? Result(*topology_.search_radius) : Result();
    });
    script_.provide("index", [this](const Arguments& given) {
        if (!names_its_metric_) say_once(std::string(io::default_metric_note));
        index_.emplace(topology_, given.array<Vec>(0));
        return Result();
    });
    script_.provide("neighbors", [this](const Arguments& given) -> Result {
        if (!index_) return 0.0;
        const auto point = static_cast<std::size_t>(given.number(0));
        return static_cast<double>(index_->find(point, given.number(1), given.array<std::uint32_t>(2)));
    });
    script_.provide("place", [this](const Arguments& given) {
        const std::span<Vec> positions = given.array<Vec>(0);
        const std::span<std::uint8_t> outcomes = given.array<std::uint8_t>(1);
        for (std::size_t n = 0; n < std::min(positions.size(), outcomes.size()); ++n) {
            const auto [position, mirrored, corrected] = topology_.place(positions[n]);
            positions[n] = position;
            outcomes[n] = corrected ? 8 : 0;
            for (int a = 0; a < 3; ++a) outcomes[n] |= mirrored[a] ? 1 << a : 0;
        }
        return Result();
    });
}

void Runtime::say_once(const std::string& note) {
    if (said_.insert(note).second) job_.say(note);
}

Json Runtime::call(const std::string& name, const Json& argument) {
    Json answer = Json::parse(script_.call("shoalCall", name, json_text(argument)));
    if (!answer.contains("fault")) return std::move(answer["result"]);
    const auto message = answer["fault"].get<std::string>();
    if (answer["kind"] == "input") throw InputError(message);
    throw Error(message);
}

std::string_view Runtime::frame() {
    frame_ = "[";
    call("writeFrame");
    return frame_ += ']';
}

}  // namespace shoal::hash
