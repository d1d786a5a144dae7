#include "ir/program.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"

namespace shoal::ir {

std::optional<std::string> array_size_fault(double size) {
    if (size >= 0 && size <= most_items && size == std::floor(size)) return std::nullopt;
    return fmt::format("an array's size must be a whole number from 0 to {} million, but this is {}",
                       most_items / 1'000'000, number_text(size));
}

FieldId LinkColumns::column(int end, TableId breed) const {
    const auto found = std::ranges::find(breeds[end], breed);
    return found == breeds[end].end() ? FieldId()
                                      : ends[end].plus(static_cast<int>(found - breeds[end].begin()));
}

std::string_view name_of(Section section) {
    constexpr auto names =
        std::to_array<std::string_view>({"world", "defaults", "setup", "step", "monitors", "stop when",
                                         "brush", "view", "newcomers", "buttons", "plots"});
    return names[static_cast<int>(section)];
}

std::vector<TableId> Program::dynamic_tables() const {
    std::vector<TableId> all = breeds;
    all.insert(all.end(), link_breeds.begin(), link_breeds.end());
    return all;
}

}  // namespace shoal::ir
