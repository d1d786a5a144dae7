#include "io/csv.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "io/bare_number.hpp"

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

// The top bit is set in the first byte of the word that is that character, and in none before it.
std::uint64_t find_in_word(std::uint64_t word, char character) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t others = word ^ (ones * static_cast<unsigned char>(character));
    return (others - ones) & ~others & (ones << 7);
}

// It looks at eight bytes at once, which is most cells whole.
std::size_t end_of_cell(std::string_view text, char delimiter, char also) {
    static_assert(std::endian::native == std::endian::little);
    std::size_t end = 0;
    for (std::uint64_t word = 0; end + sizeof word <= text.size(); end += sizeof word) {
        std::memcpy(&word, &text[end], sizeof word);
        const std::uint64_t found =
            find_in_word(word, delimiter) | find_in_word(word, also) | find_in_word(word, '\n');
        if (found != 0) return end + std::countr_zero(found) / 8;
    }
    while (end < text.size() && text[end] != delimiter && text[end] != also && text[end] != '\n') ++end;
    return end;
}

}  // namespace

bool CsvReader::read(std::vector<std::string_view>& cells) {
    if (rest_.empty()) return false;
    ++row_;
    cells.clear();
    if (!unquoted_.empty()) unquoted_.clear();
    if (delimiter_ == ' ') pass_blanks();
    for (bool goes_on = true; goes_on; goes_on = pass_delimiter()) cells.push_back(read_cell());
    return true;
}

bool CsvReader::read(std::vector<std::string>& cells) {
    std::vector<std::string_view> views;
    if (!read(views)) return false;
    cells.assign(views.begin(), views.end());
    return true;
}

void CsvReader::skip_line() {
    ++row_;
    const std::size_t end = rest_.find('\n');
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
}

[[gnu::always_inline]] inline std::string_view CsvReader::read_cell() {
    std::size_t first = 0;
    while (first < rest_.size() && rest_[first] == ' ') ++first;
    if (first == rest_.size() || rest_[first] != '"') return read_to_delimiter();
    rest_.remove_prefix(first + 1);
    return read_from_quote();
}

std::string_view CsvReader::read_from_quote() {
    std::string& cell = unquoted_.emplace_back();
    read_quoted(cell);
    std::erase(cell, '\r');
    return cell += read_to_delimiter();
}

std::string_view CsvReader::read_to_delimiter() {
    const std::string_view cell =
        rest_.substr(0, end_of_cell(rest_, delimiter_, delimiter_ == ' ' ? '\t' : delimiter_));
    rest_.remove_prefix(cell.size());
    return cell.ends_with('\r') ? cell.substr(0, cell.size() - 1) : cell;
}

// Says whether the row goes on.
bool CsvReader::pass_delimiter() {
    if (delimiter_ == ' ') pass_blanks();
    if (rest_.empty()) return false;
    const bool goes_on = rest_.front() != '\n';
    if (!goes_on || delimiter_ != ' ') rest_.remove_prefix(1);
    return goes_on;
}

void CsvReader::pass_blanks() {
    while (rest_.starts_with(' ') || rest_.starts_with('\t') || rest_.starts_with('\r'))
        rest_.remove_prefix(1);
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
    const auto is_visible = [](unsigned char byte) { return byte > ' ' && byte < 0x80; };
    if (cell.empty() || (is_visible(cell.front()) && is_visible(cell.back()))) return cell;
    for (std::size_t before = 0; std::exchange(before, cell.size()) != cell.size();) {
        for (const std::string_view space : spaces) {
            if (cell.starts_with(space)) cell.remove_prefix(space.size());
            if (cell.ends_with(space)) cell.remove_suffix(space.size());
        }
    }
    return cell;
}

std::optional<double> sheet_number(std::string_view cell, char mark) {
    cell = trim_cell(cell);
    if (const double number = bare_number(cell, mark); !std::isnan(number)) return number;

    std::string text(cell);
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
