#include <fmt/format.h>

#include <filesystem>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "check/check.hpp"
#include "interpret/interpret.hpp"
#include "sim/compiled.hpp"
#include "sim/model_text.hpp"
#include "sim/sha256.hpp"
#include "syntax/parse.hpp"

namespace shoal {

void Model::Compiled::compile(bool with_walls) {
    ir::Program checked;
    with_deep_stack([&] {
        checked =
            check::check(syntax::parse(source), source, {options.topology, with_walls, options.is_watched});
    });
    backend = options.reference ? interpret::make_backend(std::move(checked))
                                : backend::make_fastest(std::move(checked), options.lanes);
}

std::shared_ptr<const Model::Compiled> Model::Compiled::heeding_walls(
    const std::shared_ptr<const Compiled>& model, bool is_given_walls) {
    const ir::World& world = model->program().world;
    if (!is_given_walls || !world.has_patches || world.wall.exists()) return model;
    std::call_once(model->walls_compiled_, [&] {
        auto again = std::make_shared<Compiled>();
        again->source = model->source;
        again->options = model->options;
        again->compile(/*with_walls=*/true);
        model->with_walls_ = std::move(again);
    });
    return model->with_walls_;
}

Model Model::from_source(std::string_view source, const std::string& name, const CompileOptions& options) {
    const Stopwatch stopwatch;
    if (options.lanes < 0 || options.lanes > space::most_lanes ||
        (options.lanes & (options.lanes - 1)) != 0) {
        throw InputError(fmt::format("the number of lanes is 1, 2, 4 or 8, not {}", options.lanes));
    }
    if (options.topology) options.topology->validate();
    auto compiled = std::make_shared<Compiled>();
    compiled->source = {name, decode_text(source, name)};
    compiled->options = options;
    compiled->compile(/*with_walls=*/false);
    compiled->compile_ms = stopwatch.ms();
    return Model(std::move(compiled));
}

ModelText find_model(const std::string& path_or_name) {
    std::error_code ignored;
    const bool is_file = std::filesystem::exists(path_or_name, ignored) &&
                         !std::filesystem::is_directory(path_or_name, ignored);
    if (!is_file && path_or_name.find_first_of("./") == std::string::npos) {
        const ShippedModel& shipped = shipped_model(path_or_name);
        return {shipped.name + ".pet", shipped.source, true};
    }
    // The limit is on the text; as UTF-16 with CRLF, its file may be four times as long.
    return {path_or_name, read_file(path_or_name, 4 * syntax::most_source_bytes)};
}

Model Model::load(const std::string& path_or_name, const CompileOptions& options) {
    const ModelText text = find_model(path_or_name);
    return from_source(text.bytes, text.name, options);
}

const Declarations& Model::declarations() const {
    return compiled_->program().declarations;
}

const std::vector<Diagnostic>& Model::warnings() const {
    return compiled_->program().warnings;
}

const std::string& Model::source() const {
    return compiled_->source.text;
}

const std::optional<Topology>& Model::topology() const {
    return compiled_->options.topology;
}

std::string Model::sha256() const {
    return sha256_of(source());
}

std::string Model::explain() const {
    return compiled_->backend->explain(compiled_->source);
}

std::vector<Explanation> Model::explanations() const {
    return compiled_->backend->explanations();
}

std::string Model::intermediate_code() const {
    return compiled_->backend->intermediate_code();
}

double Model::compile_ms() const {
    return compiled_->compile_ms;
}

}  // namespace shoal
