// Reading files, whichever way an editor saved them.
#include <fmt/format.h>
#include <uchardet.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <system_error>

#include "base/buffer.hpp"
#include "base/encodings.hpp"
#include "base/text.hpp"
#include "shoal/error.hpp"

namespace shoal {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr Encoding western{"CP1252", "windows-1252"};

// The detector's answers that are believed, with the encodings that they mean. It is often wrong about the
// other Latin code pages, and takes "niño" for Nordic and "µm" for DOS, so those are read as Western.
constexpr auto code_pages = std::to_array<std::pair<std::string_view, Encoding>>({
    {"BIG5", {"CP950", "big5"}},
    {"EUC-JP", {"EUC-JP", "euc-jp"}},
    {"GB18030", {"GB18030", "gb18030"}},
    {"ISO-8859-7", {"CP1253", "windows-1253"}},
    {"KOI8-R", {"KOI8-R", "koi8-r"}},
    {"SHIFT_JIS", {"CP932", "shift_jis"}},
    {"TIS-620", {"CP874", "windows-874"}},
    {"UHC", {"CP949", "euc-kr"}},
    {"WINDOWS-1250", {"CP1250", "windows-1250"}},
    {"WINDOWS-1251", {"CP1251", "windows-1251"}},
    {"WINDOWS-1253", {"CP1253", "windows-1253"}},
    {"WINDOWS-1255", {"CP1255", "windows-1255"}},
    {"WINDOWS-1256", {"CP1256", "windows-1256"}},
});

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

Encoding code_page_of(std::string_view bytes) {
    // The detector will not judge a handful of characters, so it is shown them several times.
    constexpr int showings = 20;
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), &uchardet_delete);
    const std::string words = foreign_words(bytes);
    for (int n = 0; n < showings; ++n) uchardet_handle_data(detector.get(), words.data(), words.size());
    uchardet_data_end(detector.get());
    const std::string_view answer = uchardet_get_charset(detector.get());
    const auto page = std::ranges::find(code_pages, answer, &decltype(code_pages)::value_type::first);
    return page == code_pages.end() ? western : page->second;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        // A large table is nearly all ASCII, which needs no decoding.
        const std::string_view block = bytes.substr(0, 256);
        const auto* first = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
        utf8proc_uint8_t bits = 0;
        for (const char byte : block) bits |= static_cast<utf8proc_uint8_t>(byte);
        std::size_t passed = bits < 0x80 ? block.size() : 0;
        for (utf8proc_int32_t character = 0; passed < block.size();) {
            const auto left = static_cast<utf8proc_ssize_t>(std::min<std::size_t>(bytes.size() - passed, 4));
            const utf8proc_ssize_t length = utf8proc_iterate(first + passed, left, &character);
            if (length <= 0) return false;
            passed += length;
        }
        bytes.remove_prefix(passed);
    }
    return true;
}

// Unicode is known by its form, and is never left to the detector, which misjudges short texts.
std::optional<std::string> as_utf8(std::string bytes) {
    const bool has_pair = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (has_pair && bytes[0] != 0 && bytes[1] == 0))
        return convert_to_utf8(bytes, {"UTF-16LE", "utf-16le"});
    if (bytes.starts_with("\xFE\xFF") || (has_pair && bytes[0] == 0 && bytes[1] != 0))
        return convert_to_utf8(bytes, {"UTF-16BE", "utf-16be"});
    if (is_utf8(bytes)) return bytes;
    if (bytes.starts_with(byte_order_mark)) return std::nullopt;
    std::optional<std::string> text = convert_to_utf8(bytes, code_page_of(bytes));
    return text ? text : convert_to_utf8(bytes, western);
}

// Drops byte-order marks, and ends each line with "\n". A table may fill much of the memory.
void tidy_in_place(std::string& text) {
    std::string_view rest = without_byte_order_marks(text);
    std::size_t size = 0;
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, rest.find('\r'));
        if (line.data() != &text[size]) std::memmove(&text[size], line.data(), line.size());
        size += line.size();
        rest.remove_prefix(line.size());
        if (rest.empty()) break;
        rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
        text[size++] = '\n';
    }
    text.resize(size);
}

std::string into_text(std::string bytes, std::string_view name) {
    std::optional<std::string> utf8 = as_utf8(std::move(bytes));
    if (!utf8 || utf8->find('\0') != std::string::npos) {
        throw InputError(fmt::format("{} is not a text file; save it as plain text in UTF-8", name));
    }
    tidy_in_place(*utf8);
    return std::move(*utf8);
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view name) {
    return into_text(std::string(bytes), name);
}

std::string_view without_byte_order_marks(std::string_view text) {
    while (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    return text;
}

bool is_plain_text(std::string_view bytes) {
    // With no early exit, the loop runs on vector lanes.
    std::uint8_t lone_returns = bytes.ends_with('\r') ? 1 : 0;
    for (std::size_t n = 1; n < bytes.size(); ++n)
        lone_returns |= (bytes[n - 1] == '\r' ? 1 : 0) & (bytes[n] != '\n' ? 1 : 0);
    return lone_returns == 0 && bytes.find('\0') == std::string_view::npos && is_utf8(bytes);
}

std::string extension_of(const std::string& path) {
    return lowercase(std::filesystem::path(path).extension().string());
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const auto failure = [&] {
        return InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!file) throw failure();

    const auto check_size = [&](std::uintmax_t size) {
        if (size > most_bytes)
            throw InputError(fmt::format("{} is too large: the limit is {} MiB", path, most_bytes >> 20));
    };

    std::string bytes;
    std::error_code is_a_stream;
    if (const std::uintmax_t size = std::filesystem::file_size(path, is_a_stream); !is_a_stream) {
        check_size(size);
        reserve_large(bytes, size);
    }
    std::array<char, 1 << 16> buffer{};
    while (std::feof(file.get()) == 0) {
        bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
        if (std::ferror(file.get()) != 0) throw failure();
        check_size(bytes.size());
    }
    return bytes;
}

std::string read_text(const std::string& path, std::size_t most_bytes) {
    return into_text(read_file(path, most_bytes), path);
}

}  // namespace shoal
