#include "cli/options.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <random>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "io/globals.hpp"

namespace shoal::cli {
namespace {

std::size_t byte_count(const std::string& text) {
    std::string digits = lowercase(text);
    if (digits.ends_with("ib")) digits.resize(digits.size() - 2);
    if (digits.ends_with('b')) digits.pop_back();
    const std::size_t unit =
        digits.empty() ? std::string::npos : std::string_view("kmgt").find(digits.back());
    if (unit != std::string::npos) digits.pop_back();
    const double bytes = std::ldexp(parse_number(digits).value_or(0),
                                    unit == std::string::npos ? 0 : 10 * static_cast<int>(unit + 1));
    if (bytes < 1 || bytes > 0x1p62)
        throw InputError(fmt::format("--max-memory needs a size such as 500M or 8G, not `{}`", text));
    return std::min<std::uint64_t>(static_cast<std::uint64_t>(bytes), PTRDIFF_MAX);
}

}  // namespace

std::uint64_t whole_number(const std::string& option, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    bool is_whole = error == std::errc() && stop == end;
    // As in a model, 1e6 and 1_000_000 are numbers too.
    if (const double number = parse_number(text).value_or(-1); !is_whole && number >= 0 && number <= 0x1p53) {
        value = static_cast<std::uint64_t>(number);
        is_whole = number == std::floor(number);
    }
    if (is_whole && value >= least && value <= most) return value;
    const std::string range =
        most >= INT64_MAX ? fmt::format("{} or more", least) : fmt::format("from {} to {}", least, most);
    throw InputError(fmt::format("{} needs a whole number, {}, not `{}`", option, range, text));
}

std::int64_t count_of(const std::string& option, const std::string& text, std::int64_t least) {
    return static_cast<std::int64_t>(whole_number(option, text, least));
}

std::pair<std::string, std::string> name_and_value(const std::string& option, const std::string& form,
                                                   const std::string& text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos) throw InputError(fmt::format("{} needs {}, not `{}`", option, form, text));
    return {std::string(trim(text.substr(0, sign))), text.substr(sign + 1)};
}

std::pair<std::string, std::string> name_and_file(const std::string& option, const std::string& form,
                                                  const std::string& text) {
    auto parts = name_and_value(option, form, text);
    if (parts.first.empty() || parts.second.empty())
        throw InputError(fmt::format("{} needs {}, not `{}`", option, form, text));
    return parts;
}

std::uint64_t seed_of(const Options& options) {
    return options.seed.empty() ? std::random_device()()
                                : whole_number("--seed", options.seed, 0, UINT64_MAX);
}

CompileOptions compile_options(const Options& options, const std::optional<Topology>& topology) {
    CompileOptions compile{
        .reference = options.reference, .topology = topology, .is_watched = options.is_watched};
    if (!options.lanes.empty())
        compile.lanes = static_cast<int>(whole_number("--lanes", options.lanes, 1, 8));
    return compile;
}

CompileOptions compile_options(const Options& options) {
    if (options.topology.empty()) return compile_options(options, std::nullopt);
    const io::Globals globals = io::read_globals(io::JsonFile::read(options.topology));
    for (const std::string& warning : globals.warnings) note(warning);
    return compile_options(options, globals.topology);
}

void show_warnings(const Model& model) {
    for (const Diagnostic& warning : model.warnings()) note(warning.text() + '\n');
}

Model load_model(const std::string& model, const Options& options) {
    Model loaded = Model::load(model, compile_options(options));
    show_warnings(loaded);
    return loaded;
}

RunOptions run_options(const Options& options) {
    RunOptions run{.preset = options.preset, .interrupt = &interrupt_flag(), .profile = options.profile};
    for (const std::string& setting : options.settings) {
        const auto [name, value] = name_and_value("--set", "name=value", setting);
        run.params[name] = value;
    }
    if (!options.threads.empty())
        run.threads = static_cast<int>(whole_number("--threads", options.threads, 1, Threads::most));
    if (!options.max_memory.empty()) run.max_memory = byte_count(options.max_memory);
    return run;
}

}  // namespace shoal::cli
