// The values in the cells of a CSV file, as spreadsheets in several languages write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/bare_number.hpp"

namespace shoal::io {

std::optional<bool> sheet_boolean(std::string_view cell);
std::optional<double> sheet_infinity(std::string_view cell);

// Whether it is such a word as `NA` or `NaN`.
bool names_no_data(std::string_view cell);

// Whether a cell is empty, has such a word, or is infinite, as trackers mark an animal that they have lost.
bool is_gap(std::string_view cell);

// One file's decimal mark. The first number that can be read only one way settles it for all the others.
class DecimalMark {
public:
    explicit DecimalMark(char delimiter);

    // Show it every number before reading any.
    void learn_from(std::string_view cell);

    [[nodiscard]] bool is_settled() const { return is_settled_; }
    [[nodiscard]] bool is_comma() const { return mark_ == ','; }
    [[nodiscard]] std::optional<double> number_in(std::string_view cell) const;

    // The quick way, which gives NaN for a cell that needs more thought. Its numbers are never in doubt.
    [[nodiscard]] double bare_number_in(std::string_view cell) const { return bare_number(cell, mark_); }

    // Why a number must be refused, if it has the other mark or could be read either way.
    [[nodiscard]] std::optional<std::string> doubt_about(std::string_view cell) const;

private:
    char mark_;
    bool is_settled_ = false;
};

}  // namespace shoal::io
