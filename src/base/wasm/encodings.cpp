// The host has the tables of every encoding already, which would add a tenth to the engine's size.
#include "base/encodings.hpp"

#include "base/host.hpp"

namespace shoal {

// Gives the size of the text, or -1.
SHOAL_FROM_HOST(decode)
int decode_on_host(const char* bytes, std::size_t size, const char* encoding, std::size_t encoding_size,
                   char* text, std::size_t room);

std::optional<std::string> convert_to_utf8(std::string_view bytes, const Encoding& encoding) {
    const std::string_view name = encoding.for_the_web;
    std::string text(bytes.size() * (name == "utf-8" ? 1 : 3), '\0');
    const int size =
        decode_on_host(bytes.data(), bytes.size(), name.data(), name.size(), text.data(), text.size());
    if (size < 0) return std::nullopt;
    text.resize(size);
    return text;
}

}  // namespace shoal
