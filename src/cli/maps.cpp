// The option --map.
#include <fmt/format.h>

#include <mutex>
#include <set>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/maps.hpp"

namespace shoal::cli {
namespace {

// A sweep or a benchmark stretches a map in every run, and may do so on many threads.
void note_once(const std::string& text) {
    static std::mutex mutex;
    static std::set<std::string> noted;
    const std::lock_guard lock(mutex);
    if (noted.insert(text).second) note("note: " + text);
}

}  // namespace

void add_maps(RunOptions& run, const Options& options, bool is_quiet) {
    for (const std::string& text : options.maps) {
        const auto [field, path] = name_and_file("--map", "FIELD=FILE", text);
        if (run.maps.contains(field)) throw InputError(fmt::format("--map names `{}` twice", field));
        const io::MapFile file = io::read_map(path);
        run.maps[field] = file.map;
        if (is_quiet) continue;
        for (const std::string& warning : file.warnings) note("warning: " + warning);
    }
    run.note = note_once;
    if (is_quiet) run.note = [](const std::string&) {};
}

}  // namespace shoal::cli
