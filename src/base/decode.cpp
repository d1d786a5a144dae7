// Reading files, whichever way an editor saved them.
#include <fmt/format.h>
#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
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

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr const char* western = "CP1252";

// The detector's answers that are believed, with iconv's names for them. It is often wrong about the other
// Latin code pages, and takes "niño" for Nordic and "µm" for DOS, so those are read as Western.
constexpr auto code_pages = std::to_array<std::pair<std::string_view, const char*>>({
    {"BIG5", "CP950"},
    {"EUC-JP", "EUC-JP"},
    {"GB18030", "GB18030"},
    {"ISO-8859-7", "CP1253"},
    {"KOI8-R", "KOI8-R"},
    {"SHIFT_JIS", "CP932"},
    {"TIS-620", "CP874"},
    {"UHC", "CP949"},
    {"WINDOWS-1250", "CP1250"},
    {"WINDOWS-1251", "CP1251"},
    {"WINDOWS-1253", "CP1253"},
    {"WINDOWS-1255", "CP1255"},
    {"WINDOWS-1256", "CP1256"},
});

std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(bytes.size() * (std::string_view(encoding) == "UTF-8" ? 1 : 3), '\0');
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

// The words that are not ASCII. Numbers and keywords would drown them out.
std::string foreign_words(std::string_view bytes) {
    constexpr std::size_t enough = 65536;
    // No code page uses a byte below '@' as part of a letter.
    const auto ends_word = [](unsigned char byte) { return byte < '@'; };
    const auto is_foreign = [](unsigned char byte) { return byte > 0x7F; };
    std::string words;
    while (!bytes.empty() && words.size() < enough) {
        const std::string_view word(bytes.begin(), std::ranges::find_if(bytes, ends_word));
        if (std::ranges::any_of(word, is_foreign)) words.append(word.substr(0, enough)) += ' ';
        bytes.remove_prefix(std::min(word.size() + 1, bytes.size()));
    }
    return words;
}

const char* code_page_of(std::string_view bytes) {
    // The detector will not judge a handful of characters, so it is shown them several times.
    constexpr int showings = 20;
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), &uchardet_delete);
    const std::string words = foreign_words(bytes);
    for (int n = 0; n < showings; ++n) uchardet_handle_data(detector.get(), words.data(), words.size());
    uchardet_data_end(detector.get());
    const std::string_view answer = uchardet_get_charset(detector.get());
    const auto* page = std::ranges::find(code_pages, answer, &decltype(code_pages)::value_type::first);
    return page == code_pages.end() ? western : page->second;
}

// Unicode is known by its form, and is never left to the detector, which misjudges short texts.
std::optional<std::string> as_utf8(std::string_view bytes) {
    const bool has_pair = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (has_pair && bytes[0] != 0 && bytes[1] == 0))
        return convert_to_utf8(bytes, "UTF-16LE");
    if (bytes.starts_with("\xFE\xFF") || (has_pair && bytes[0] == 0 && bytes[1] != 0))
        return convert_to_utf8(bytes, "UTF-16BE");
    std::optional<std::string> text = convert_to_utf8(bytes, "UTF-8");
    if (text || bytes.starts_with(byte_order_mark)) return text;
    text = convert_to_utf8(bytes, code_page_of(bytes));
    return text ? text : convert_to_utf8(bytes, western);
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view name) {
    const std::optional<std::string> utf8 = as_utf8(bytes);
    if (!utf8 || utf8->find('\0') != std::string::npos) {
        throw InputError(fmt::format("{} is not a text file; save it as plain text in UTF-8", name));
    }
    std::string_view rest = *utf8;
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

std::string read_text(const std::string& path, std::size_t most_bytes) {
    return decode_text(read_file(path, most_bytes), path);
}

}  // namespace shoal
