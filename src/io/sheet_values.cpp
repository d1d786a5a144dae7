#include "io/sheet_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"
#include "io/csv.hpp"

namespace shoal::io {

std::optional<bool> sheet_boolean(std::string_view cell) {
    constexpr auto truths = std::to_array<std::string_view>(
        {"true", "yes", "y", "t", "1", "wahr", "vrai", "verdadero", "verdadeiro", "истина"});
    constexpr auto falsehoods =
        std::to_array<std::string_view>({"false", "no", "n", "f", "0", "falsch", "faux", "falso", "ложь"});
    if (cell == "true" || cell == "false") return cell == "true";  // a trajectory has millions of these
    const std::string word = lowercase(trim_cell(cell));
    if (std::ranges::count(truths, word) > 0) return true;
    if (std::ranges::count(falsehoods, word) > 0) return false;
    return std::nullopt;
}

std::optional<double> sheet_infinity(std::string_view cell) {
    if (cell.find_first_of("fF\xE2") == std::string_view::npos) return std::nullopt;  // the last begins "∞"
    std::string word = lowercase(trim_cell(cell));
    const double sign = word.starts_with('-') ? -1 : 1;
    if (word.starts_with('-') || word.starts_with('+')) word.erase(0, 1);
    if (word != "inf" && word != "infinity" && word != "∞") return std::nullopt;
    return sign * std::numeric_limits<double>::infinity();
}

bool names_no_data(std::string_view cell) {
    constexpr auto words =
        std::to_array<std::string_view>({"na", "n/a", "#n/a", "nan", "-nan", "null", "none", "nodata"});
    return std::ranges::count(words, lowercase(cell)) > 0;
}

bool is_gap(std::string_view cell) {
    cell = trim_cell(cell);
    // The usual ones come first, since a change of case is slow.
    if (cell.empty() || cell == "nan" || cell == "NaN" || cell == "NA" || cell == "inf") return true;
    return names_no_data(cell) || sheet_infinity(cell).has_value();
}

// Semicolons are used where the comma is the decimal mark.
DecimalMark::DecimalMark(char delimiter) : mark_(delimiter == ';' ? ',' : '.') {}

void DecimalMark::learn_from(std::string_view cell) {
    if (is_settled_ || cell.find_first_of(".,") == std::string_view::npos) return;
    const bool suits_a_point = sheet_number(cell, '.').has_value();
    is_settled_ = suits_a_point != sheet_number(cell, ',').has_value();
    if (is_settled_) mark_ = suits_a_point ? '.' : ',';
}

std::optional<double> DecimalMark::number_in(std::string_view cell) const {
    return sheet_number(cell, mark_);
}

std::optional<std::string> DecimalMark::doubt_about(std::string_view cell) const {
    const char other = is_comma() ? '.' : ',';
    if (cell.find(other) == std::string_view::npos) return std::nullopt;
    const std::optional<double> otherwise = sheet_number(cell, other);
    if (!otherwise) return std::nullopt;

    const std::optional<double> number = number_in(cell);
    if (!number)
        return fmt::format("`{}` has `{}` as its decimal mark, but earlier numbers have `{}`", cell, other,
                           mark_);
    if (is_settled_) return std::nullopt;
    return fmt::format(
        "`{}` could be {} or {}; write it without a thousands separator, or with one more decimal", cell,
        number_text(*number), number_text(*otherwise));
}

}  // namespace shoal::io
