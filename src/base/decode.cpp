// Reading files, whichever way an editor saved them.
#include <fmt/format.h>
#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/text.hpp"
#include "shoal/error.hpp"

namespace shoal {
namespace {

std::optional<std::string> convert_to_utf8(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(bytes.size() * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0) return std::nullopt;
    text.resize(text.size() - out_left);
    return text;
}

std::optional<std::string> as_utf8(std::string_view bytes) {
    const auto from = [&](const char* encoding) { return convert_to_utf8(std::string(bytes), encoding); };
    const bool has_pair = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (has_pair && bytes[0] != 0 && bytes[1] == 0))
        return from("UTF-16LE");
    if (bytes.starts_with("\xFE\xFF") || (has_pair && bytes[0] == 0 && bytes[1] != 0))
        return from("UTF-16BE");
    if (to_utf8(code_points(bytes)) == bytes) return std::string(bytes);
    return from("CP1252");
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view name) {
    const std::optional<std::string> utf8 = as_utf8(bytes);
    if (!utf8 || utf8->find('\0') != std::string::npos) {
        throw InputError(fmt::format("{} is not a text file; save it as plain text in UTF-8", name));
    }
    std::string_view rest = *utf8;
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    while (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());

    std::string text;
    text.reserve(rest.size());
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (rest.substr(i).starts_with("\r\n")) continue;
        text += rest[i] == '\r' ? '\n' : rest[i];
    }
    return text;
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const auto failure = [&] {
        return InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!file) throw failure();

    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    while (std::feof(file.get()) == 0) {
        bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
        if (std::ferror(file.get()) != 0) throw failure();
        if (bytes.size() > most_bytes) {
            throw InputError(fmt::format("{} is too large: the limit is {} MiB", path, most_bytes >> 20));
        }
    }
    return bytes;
}

}  // namespace shoal
