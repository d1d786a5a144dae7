#include "io/csv.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace shoal::io {
namespace {

constexpr auto spaces =
    std::to_array<std::string_view>({" ", "\t", "\n", "\u00A0", "\u202F", "\u2009", "\u200B"});

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
}

// One to three digits that do not start with 0, and then threes.
bool is_grouped(std::string_view digits, char separator) {
    for (std::size_t n = 0; n < digits.size(); ++n) {
        if ((digits[n] == separator) != ((digits.size() - n) % 4 == 0)) return false;
    }
    return digits.front() != '0' && digits.front() != separator;
}

}  // namespace

bool CsvReader::read(std::vector<std::string>& cells) {
    if (rest_.empty()) return false;
    ++row_;
    cells.clear();
    const std::array ends{delimiter_, '\n'};
    for (bool goes_on = true; goes_on;) {
        std::string& cell = cells.emplace_back();
        if (const std::size_t first = rest_.find_first_not_of(' ');
            first != std::string::npos && rest_[first] == '"') {
            rest_.remove_prefix(first + 1);
            read_quoted(cell);
        }
        const std::size_t end = std::min(rest_.find_first_of(ends.data(), 0, ends.size()), rest_.size());
        cell += rest_.substr(0, end);
        goes_on = end < rest_.size() && rest_[end] == delimiter_;
        rest_.remove_prefix(std::min(end + 1, rest_.size()));
    }
    return true;
}

void CsvReader::read_quoted(std::string& cell) {
    for (;;) {
        const std::size_t quote = rest_.find('"');
        cell += rest_.substr(0, quote);
        ended_in_quotes_ = quote == std::string::npos;
        rest_.remove_prefix(ended_in_quotes_ ? rest_.size() : quote + 1);
        if (!rest_.starts_with('"')) return;
        cell += '"';
        rest_.remove_prefix(1);
    }
}

std::string csv_cell(const std::string& text) {
    if (text.find_first_of(",\"\n") == std::string::npos) return text;
    std::string doubled = text;
    replace_all(doubled, "\"", "\"\"");
    return '"' + doubled + '"';
}

std::string_view trim_cell(std::string_view cell) {
    for (std::size_t before = 0; std::exchange(before, cell.size()) != cell.size();) {
        for (const std::string_view space : spaces) {
            if (cell.starts_with(space)) cell.remove_prefix(space.size());
            if (cell.ends_with(space)) cell.remove_suffix(space.size());
        }
    }
    return cell;
}

std::optional<double> sheet_number(std::string_view cell, char mark) {
    std::string text(trim_cell(cell));
    if (text.find('_') != std::string::npos) return std::nullopt;
    replace_all(text, "\u2212", "-");
    for (const std::string_view space : spaces) replace_all(text, space, " ");
    replace_all(text, "\u2019", "'");

    const std::size_t first = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const std::size_t end = std::min({text.find(mark), text.find_first_of("eE"), text.size()});
    std::string whole = text.substr(first, end - first);
    if (const std::size_t at = whole.find_first_of(".,' "); at != std::string::npos) {
        const char separator = whole[at];
        if (!is_grouped(whole, separator)) return std::nullopt;
        std::erase(whole, separator);
    }
    std::string rest = text.substr(end);
    if (rest.find(mark == '.' ? ',' : '.') != std::string::npos || whole.find('.') != std::string::npos)
        return std::nullopt;
    std::ranges::replace(rest, mark, '.');
    return parse_number(text.substr(0, first) + whole + rest);
}

}  // namespace shoal::io
