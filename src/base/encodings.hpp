#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shoal {

// An encoding, as iconv names it and as the web does.
struct Encoding {
    const char* for_iconv;
    std::string_view for_the_web;
};

// Nothing if the bytes are not text in that encoding. A byte-order mark is kept.
std::optional<std::string> convert_to_utf8(std::string_view bytes, const Encoding& encoding);

}  // namespace shoal
