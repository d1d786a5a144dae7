// A run or a sweep must end with the text that it began with, though a later version of Shoal may ship
// another text of its model, or decode its file differently.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "sim/model_text.hpp"

namespace shoal::cli {
namespace {

// Shoal 0.1.0 read any file that was not Unicode as one character to a byte, even one in Shift-JIS.
bool is_bytewise_reading(const std::string& text, std::string bytes) {
    std::erase(bytes, '\r');
    return std::ranges::equal(code_points(text), bytes, [](char32_t letter, unsigned char byte) {
        return byte < 0x80 ? letter == byte : letter >= 0x80;
    });
}

}  // namespace

Model as_begun(const Model& model, const std::string& earlier_version, const std::string& earlier_source,
               const Options& options) {
    if (earlier_version == version() || earlier_source == model.source()) return model;
    const ModelText text = find_model(options.model);
    if (!text.is_shipped && !is_bytewise_reading(earlier_source, text.bytes)) return model;

    Model begun = Model::from_source(earlier_source, text.name, compile_options(options, model.topology()));
    if (text.is_shipped && begun.declarations().name != model.declarations().name) return model;
    note(fmt::format("note: Shoal {} had another text for `{}`, which is kept", earlier_version,
                     options.model));
    return begun;
}

}  // namespace shoal::cli
