#include "io/column_choices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace shoal::io {
namespace {

// So that it can be pasted into a shell as it stands.
std::string shell_word(const std::string& text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=";
    if (text.find_first_not_of(plain) == std::string::npos) return text;
    std::string word = "'";
    for (const char each : text) word += each == '\'' ? std::string("'\\''") : std::string(1, each);
    return word + '\'';
}

}  // namespace

std::string ColumnChoices::spelt(const std::map<std::string, std::string>& choices) const {
    std::vector<std::string> parts;
    std::vector<std::string> entries;  // of Python's `columns`
    for (const auto& [field, name] : choices) {
        if (spelling == Spelling::option) {
            parts.push_back("--column " + shell_word(fmt::format("{}={}", field, name)));
        } else if (spelling == Spelling::keywords && field.find('.') == std::string::npos) {
            parts.push_back(fmt::format("{}={:?}", field, name));
        } else {
            entries.push_back(fmt::format("{:?}: {:?}", field, name));
        }
    }
    if (!entries.empty()) parts.push_back(fmt::format("columns={{{}}}", fmt::join(entries, ", ")));
    return fmt::format("{}", fmt::join(parts, spelling == Spelling::option ? " " : ", "));
}

}  // namespace shoal::io
