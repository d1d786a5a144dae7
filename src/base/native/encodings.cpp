#include "base/encodings.hpp"

#include <iconv.h>

#include <cstdint>

namespace shoal {

std::optional<std::string> convert_to_utf8(std::string_view bytes, const Encoding& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.for_iconv);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(bytes.size() * 3, '\0');
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv(converter, nullptr, nullptr, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0) return std::nullopt;
    text.resize(text.size() - out_left);
    return text;
}

}  // namespace shoal
