// Numbers in the form that nearly every cell of a large table has: no spaces, groups or words.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace shoal::io {

// As bare_number(), for one with an exponent or many digits.
double long_bare_number(std::string_view cell, char mark);

// NaN for any other cell, and for one whose decimal mark is not `mark`. Most of a table's time goes here.
inline double bare_number(std::string_view cell, char mark) {
    static constexpr std::array powers_of_ten{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool is_negative = cell.starts_with('-');
    const std::string_view digits = cell.substr(is_negative ? 1 : 0);
    if (digits.empty() || digits.size() >= powers_of_ten.size()) return long_bare_number(cell, mark);

    // So few digits, and their power of ten, are both exact, so the one division rounds as it should.
    std::int64_t whole = 0;
    std::size_t end = 0;
    const auto read_digits = [&] {
        for (; end < digits.size() && digits[end] >= '0' && digits[end] <= '9'; ++end)
            whole = 10 * whole + (digits[end] - '0');
    };
    read_digits();
    auto value = static_cast<double>(whole);
    if (end < digits.size()) {
        if (end == 0 || digits[end] != mark) return long_bare_number(cell, mark);
        const std::size_t first_decimal = ++end;
        read_digits();
        if (end < digits.size()) return long_bare_number(cell, mark);
        value = static_cast<double>(whole) / powers_of_ten[end - first_decimal];
    }
    return is_negative ? -value : value;
}

}  // namespace shoal::io
