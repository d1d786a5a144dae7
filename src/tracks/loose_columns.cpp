#include "tracks/loose_columns.hpp"

#include <cmath>

#include "base/text.hpp"
#include "io/csv.hpp"

namespace shoal::tracks {

void LooseColumn::add_number(const io::TableRows::Cells& cells, const io::DecimalMark& mark) {
    if (is_text()) return;
    const std::string_view cell = cells[place_];
    std::optional<double> number = mark.is_comma() ? std::nullopt : plain_number(cell);
    if (!number && io::is_gap(cell)) return column_.values.push_back(io::sheet_infinity(cell).value_or(NAN));
    if (!number && !mark.doubt_about(cell)) number = mark.number_in(cell);
    if (number && (!holds_ids_ || (*number == std::floor(*number) && std::abs(*number) < 0x1p53)))
        return column_.values.push_back(*number + 0.0);  // -0 is 0
    column_.type = Column::Type::choice;
    column_.values.clear();
}

void LooseColumn::add_text(const io::TableRows::Cells& cells) {
    const std::string_view cell = io::trim_cell(cells[place_]);
    if (cell.empty()) return column_.values.push_back(NAN);
    const auto [choice, is_new] = choice_of_.try_emplace(std::string(cell), column_.choices.size());
    if (is_new) column_.choices.emplace_back(cell);
    column_.values.push_back(choice->second);
}

}  // namespace shoal::tracks
