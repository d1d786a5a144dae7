// What the server answers to plain HTTP.
#pragma once

#include <optional>
#include <string_view>

namespace shoal::lab {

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
