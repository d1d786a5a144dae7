// Making sure of a command's files before it does any work.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands.hpp"
#include "io/output.hpp"

namespace shoal::cli {
namespace {

namespace fs = std::filesystem;

bool are_one_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    if (a.empty() || b.empty() || fs::is_other(a, ignored)) return false;
    return fs::equivalent(a, b, ignored) ||
           fs::weakly_canonical(fs::absolute(a), ignored) == fs::weakly_canonical(fs::absolute(b), ignored);
}

}  // namespace

void check_outputs(const Options& options, const std::vector<std::string>& paths) {
    std::vector<std::string> inputs = {options.model, options.topology};
    for (const std::string& load : options.loads) inputs.push_back(load.substr(load.find('=') + 1));
    for (auto path = paths.begin(); path != paths.end(); ++path) {
        if (path->empty()) continue;
        const auto is_it = [&](const std::string& other) { return are_one_file(*path, other); };
        if (std::any_of(paths.begin(), path, is_it))
            throw InputError(fmt::format("two outputs name the same file, {}", *path));
        // A run may save over the checkpoint that it came from.
        const bool goes_on = *path == options.save && is_it(options.resume);
        const bool is_input = std::ranges::any_of(inputs, is_it) || (is_it(options.resume) && !goes_on);
        if (std::error_code ignored; is_input && fs::exists(*path, ignored)) {
            throw InputError(fmt::format("{} is an input of this run, and will not be replaced", *path));
        }
        io::check_can_write(*path, options.force || goes_on);
    }
}

}  // namespace shoal::cli
