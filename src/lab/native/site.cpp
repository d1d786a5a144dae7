#include "lab/site.hpp"

#include <algorithm>

#include "base/embedded.hpp"

namespace shoal {
std::span<const EmbeddedFile> page_files();
}

namespace shoal::lab {

std::optional<Page> page_at(std::string_view target) {
    const std::string_view path = target.substr(0, target.find('?'));
    if (!path.starts_with('/')) return std::nullopt;
    const std::string_view name = path == "/" ? "index.html" : path.substr(1);
    const auto file = std::ranges::find(page_files(), name, &EmbeddedFile::name);
    if (file == page_files().end()) return std::nullopt;
    if (name.ends_with(".html")) return Page{"text/html; charset=utf-8", file->content};
    if (name.ends_with(".js")) return Page{"text/javascript; charset=utf-8", file->content};
    if (name.ends_with(".css")) return Page{"text/css; charset=utf-8", file->content};
    return Page{"text/plain; charset=utf-8", file->content};
}

}  // namespace shoal::lab
