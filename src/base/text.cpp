#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace shoal {
namespace {

// Edits between two names, where swapping neighbouring letters counts as one.
std::size_t edit_distance(const std::u32string& a, const std::u32string& b) {
    std::vector<std::size_t> two_back(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replaced});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], two_back[j - 2] + 1);
        }
        two_back.swap(previous);
        previous.swap(row);
    }
    return previous.back();
}

// A name without the differences between naming styles.
std::u32string bare_name(std::string_view name) {
    constexpr std::size_t longest_compared = 64;
    std::u32string bare = code_points(lowercase(name.substr(0, 4 * longest_compared)));
    std::erase_if(bare, [](char32_t c) { return c == U'-' || c == U'_'; });
    return bare.substr(0, longest_compared);
}

#ifdef __cpp_lib_to_chars
std::optional<double> read_decimal(std::string_view digits) {
    double value = 0;
    const char* end = std::to_address(digits.end());
    const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}
#else
// Emscripten's library has no from_chars() for doubles. This rounds alike, but must be kept to the same
// forms.
std::optional<double> read_decimal(std::string_view text) {
    const std::string digits(text);
    if (digits.empty() || digits.starts_with('+')) return std::nullopt;
    if (digits.find_first_not_of("0123456789.eE+-") != std::string::npos) return std::nullopt;
    char* stop = nullptr;
    errno = 0;
    const double value = std::strtod(digits.c_str(), &stop);
    const bool has_vanished = value == 0 && errno == ERANGE;
    return *stop == '\0' && !has_vanished ? std::optional(value) : std::nullopt;
}
#endif

}  // namespace

std::u32string code_points(std::string_view utf8) {
    std::u32string text;
    text.reserve(utf8.size());
    while (!utf8.empty()) {
        utf8proc_int32_t character = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(utf8.data()),
                                           static_cast<utf8proc_ssize_t>(utf8.size()), &character);
        text += size > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
        utf8.remove_prefix(size > 0 ? size : 1);
    }
    return text;
}

std::string to_utf8(std::u32string_view text) {
    std::string utf8;
    for (const char32_t character : text) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
        utf8.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
    }
    return utf8;
}

std::string lowercase(std::string_view text) {
    // Finding a table's header compares thousands of names, and nearly all are ASCII.
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
        std::string ascii(text);
        for (char& c : ascii) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        return ascii;
    }
    std::u32string lower = code_points(text);
    for (char32_t& character : lower) {
        character = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
    }
    return to_utf8(lower);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string number_text(double value) {
    if (std::isnan(value)) return "NaN";
    return value == 0 ? "0" : fmt::format("{}", value);
}

std::optional<double> parse_number(std::string_view text) {
    std::string digits(trim(text));
    const auto is_digit = [&](std::size_t i) {
        return i < digits.size() && digits[i] >= '0' && digits[i] <= '9';
    };
    for (std::size_t i = digits.size(); i-- > 1;) {
        if (digits[i] == '_' && is_digit(i - 1) && is_digit(i + 1)) digits.erase(i, 1);
    }
    if (digits.starts_with('+') && !digits.starts_with("+-")) digits.erase(0, 1);
    return plain_number(digits);
}

std::optional<double> plain_number(std::string_view text) {
    const std::optional<double> value = read_decimal(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string list_of(const std::vector<std::string>& names, std::string_view last_joint) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? fmt::format(" {} ", last_joint) : ", ";
        text += fmt::format("`{}`", names[i]);
    }
    return text;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& known) {
    const std::u32string wanted = bare_name(name);
    std::size_t least = wanted.size() / 3 + 1;
    const std::string* closest = nullptr;
    for (const std::string& candidate : known) {
        if (candidate == name) continue;
        const std::u32string bare = bare_name(candidate);
        // Each letter of a difference in length takes an edit.
        if (std::max(bare.size(), wanted.size()) - std::min(bare.size(), wanted.size()) >= least) continue;
        const std::size_t distance = edit_distance(wanted, bare);
        if (distance < least) {
            least = distance;
            closest = &candidate;
        }
    }
    return closest != nullptr ? fmt::format("did you mean `{}`?", *closest) : "";
}

bool is_typo_of(std::string_view name, std::string_view known) {
    const std::u32string typed = bare_name(name);
    const std::u32string meant = bare_name(known);
    const auto digits = [](std::u32string text) {
        std::erase_if(text, [](char32_t c) { return c < U'0' || c > U'9'; });
        return text;
    };
    // `get-position` is not `set-position`, nor is `log2` `log`.
    if (typed.empty() || !meant.starts_with(typed.front()) || digits(typed) != digits(meant)) return false;
    const std::size_t edits = edit_distance(typed, meant);
    constexpr std::size_t short_name = 4;
    constexpr std::size_t long_name = 9;
    if (meant.size() > short_name) return edits <= (meant.size() >= long_name ? 2 : 1);
    // A short name with a new letter is another word, as `sinh` and `sort` are.
    if (typed.size() == meant.size()) return edits <= 1 && std::ranges::is_permutation(typed, meant);
    return edits <= 1 && typed.find_first_not_of(meant) == std::u32string::npos;
}

std::string suggest_or_list(std::string_view name, const std::vector<std::string>& known) {
    const std::string guess = did_you_mean(name, known);
    return guess.empty() && !known.empty() ? "choose from " + list_of(known) : guess;
}

}  // namespace shoal
