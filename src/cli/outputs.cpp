#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/output.hpp"
#include "io/paths.hpp"

namespace shoal::cli {

void check_outputs(const Options& options, const std::vector<Output>& outputs) {
    std::vector<std::string> inputs = {options.model, options.topology, options.design};
    for (const std::vector<std::string>& named_files : {options.loads, options.replays, options.maps}) {
        for (const std::string& text : named_files) inputs.push_back(text.substr(text.find('=') + 1));
    }
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        const std::string& path = output->path;
        if (path.empty()) continue;
        const auto is_it = [&](const std::string& other) { return io::are_one_file(path, other); };
        if (const auto twin = std::ranges::find_if(outputs.begin(), output, is_it, &Output::path);
            twin != output) {
            throw InputError(fmt::format("two outputs name the same file, {}{}", path,
                                         twin->path == path ? "" : " and " + twin->path));
        }
        // A run may save over the checkpoint that it came from.
        const bool goes_on = path == options.save && is_it(options.resume);
        const bool is_input = std::ranges::any_of(inputs, is_it) || (is_it(options.resume) && !goes_on);
        if (std::error_code ignored; is_input && std::filesystem::exists(path, ignored)) {
            throw InputError(fmt::format("{} is an input of this run, and will not be replaced", path));
        }
        io::check_can_write(path, options.force || goes_on || output->may_exist);
        // The surest test that a file can be replaced is to begin doing so.
        if (output->way == Output::Way::replaced && !io::is_stream(path)) const io::Replacement trial(path);
    }
}

}  // namespace shoal::cli
