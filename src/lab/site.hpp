// What the server answers to plain HTTP, and whom it answers at all.
#pragma once

#include <optional>
#include <string_view>

namespace shoal::lab {

// Any site can point a name of its own at 127.0.0.1, or open a WebSocket to it. Those requests carry that
// site's name as their Host or Origin. The port is free, so that a tunnel works.
bool is_from_the_lab(std::string_view host, std::optional<std::string_view> origin);

struct Page {
    std::string_view type;
    std::string_view content;
};

// Only files inside the program are ever served.
std::optional<Page> page_at(std::string_view target);

inline constexpr const char* content_policy =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; font-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

}  // namespace shoal::lab
