#include "lab/opening.hpp"

#include <utility>

#include "base/text.hpp"
#include "sim/model_text.hpp"

namespace shoal::lab {

Opening::Opening(const std::string& path_or_name) {
    const ModelText text = find_model(path_or_name);
    entry_.name = std::filesystem::path(text.name).stem();
    entry_.source = decode_text(text.bytes, text.name);
    if (text.is_shipped) return;
    entry_.path = path_or_name;
    std::error_code error;  // a pipe has no real path
    entry_.real_path = std::filesystem::canonical(path_or_name, error);
    if (error) entry_.real_path = path_or_name;
}

bool Opening::refresh() {
    std::error_code error;
    const Stamp stamp{std::filesystem::last_write_time(entry_.path, error),
                      std::filesystem::file_size(entry_.path, error)};
    // An editor may empty or remove a file on its way to saving it, so the stamp must first hold still.
    if (error || std::exchange(seen_, stamp) != stamp || std::exchange(read_, stamp) == stamp) return false;
    try {
        const std::string source = decode_text(find_model(entry_.path).bytes, entry_.path);
        return std::exchange(entry_.source, source) != source;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace shoal::lab
