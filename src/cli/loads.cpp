#include "cli/loads.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace shoal::cli {
namespace {

struct BreedsAndPaths {
    BreedsAndPaths(const std::string& option, const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            auto [breed, path] = name_and_file(option, "BREED=FILE.csv", text);
            breeds.push_back(std::move(breed));
            paths.push_back(std::move(path));
        }
    }

    std::vector<std::string> breeds;
    std::vector<std::string> paths;
};

std::optional<double> chosen_frame(const Options& options) {
    if (options.frame.empty()) return std::nullopt;
    const std::optional<double> frame = parse_number(options.frame);
    if (!frame) throw InputError(fmt::format("--frame needs a number, not `{}`", options.frame));
    return frame;
}

io::ColumnChoices chosen_columns(const Options& options) {
    io::ColumnChoices choices;
    for (const std::string& text : options.columns) {
        const auto [field, name] = name_and_value("--column", "FIELD=NAME", text);
        if (field.empty()) throw InputError(fmt::format("--column needs FIELD=NAME, not `{}`", text));
        if (!choices.names.emplace(field, trim(name)).second)
            throw InputError(fmt::format("--column names `{}` twice", field));
    }
    return choices;
}

}  // namespace

std::shared_ptr<const tracks::Loader> loader_for(const Options& options, const Declarations& model,
                                                 int threads) {
    if (options.loads.empty() && options.replays.empty()) {
        if (options.frame.empty() && options.columns.empty()) return nullptr;
        throw InputError(fmt::format("{} needs a file, from --load or --replay",
                                     options.frame.empty() ? "--column" : "--frame"));
    }
    const BreedsAndPaths loads("--load", options.loads);
    const BreedsAndPaths replays("--replay", options.replays);
    tracks::check_breeds(model, loads.breeds, replays.breeds, "--load");
    const auto loader =
        std::make_shared<tracks::Loader>(chosen_frame(options), chosen_columns(options), threads);

    // One file may serve several breeds, and may be a pipe that can be read only once.
    std::map<std::string, std::shared_ptr<const Source>> files;
    const auto file_at = [&](const std::string& path) {
        if (!files.contains(path)) files[path] = std::make_shared<Source>(tracks::read_table_file(path));
        return files[path];
    };
    for (std::size_t n = 0; n < loads.breeds.size(); ++n)
        loader->add_load(loads.breeds[n], file_at(loads.paths[n]));
    for (std::size_t n = 0; n < replays.breeds.size(); ++n)
        loader->add_replay(replays.breeds[n], file_at(replays.paths[n]));
    return loader;
}

std::int64_t last_tick_of(const Options& options, const std::optional<tracks::Playback>& playback) {
    const std::int64_t steps = count_of("--steps", options.steps, 0);
    if (!playback) return steps;
    return options.has_steps ? std::min(steps, playback->last_tick()) : playback->last_tick();
}

}  // namespace shoal::cli
