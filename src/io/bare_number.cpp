#include "io/bare_number.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shoal::io {

double long_bare_number(std::string_view cell, char mark) {
    if (mark == '.') return plain_number(cell).value_or(NAN);
    std::array<char, 32> pointed{};
    if (cell.size() > pointed.size() || cell.find('.') != std::string_view::npos) return NAN;
    std::ranges::replace_copy(cell, pointed.begin(), mark, '.');
    return plain_number({pointed.data(), cell.size()}).value_or(NAN);
}

}  // namespace shoal::io
