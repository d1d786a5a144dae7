#include "tracks/loose_columns.hpp"

#include <cmath>

#include "io/csv.hpp"

namespace shoal::tracks {

LooseColumn::LooseColumn(std::string name, std::size_t place, Kind kind)
    : column_{std::move(name), kind == Kind::text ? Column::Type::choice : Column::Type::number},
      place_(place),
      kind_(kind) {}

void LooseColumn::add(const io::TableRows::Cells& cells, const io::DecimalMark& mark) {
    if (is_spoilt_) return;
    const std::string_view cell = cells[place_];
    if (kind_ == Kind::text) {
        const std::string text(io::trim_cell(cell));
        return column_.values.push_back(text.empty() ? NAN : choice_for(text));
    }
    double number = mark.bare_number_in(cell);
    if (std::isnan(number)) {
        if (io::is_gap(cell)) return column_.values.push_back(io::sheet_infinity(cell).value_or(NAN));
        if (!mark.doubt_about(cell)) number = mark.number_in(cell).value_or(NAN);
    }
    const auto is_whole = [](double value) {
        return std::abs(value) < 0x1p53 && value == static_cast<double>(static_cast<std::int64_t>(value));
    };
    is_spoilt_ = std::isnan(number) || (kind_ == Kind::whole_numbers && !is_whole(number));
    column_.values.push_back(number + 0.0);  // -0 is 0
}

void LooseColumn::append(const LooseColumn& more) {
    is_spoilt_ = is_spoilt_ || more.is_spoilt_;
    const std::vector<double>& values = more.column_.values;
    if (kind_ != Kind::text) {
        column_.values.insert(column_.values.end(), values.begin(), values.end());
        return;
    }
    std::vector<double> own_choices;
    own_choices.reserve(more.column_.choices.size());
    for (const std::string& text : more.column_.choices) own_choices.push_back(choice_for(text));
    for (const double value : values)
        column_.values.push_back(std::isnan(value) ? value : own_choices[static_cast<std::size_t>(value)]);
}

double LooseColumn::choice_for(const std::string& text) {
    const auto [choice, is_new] = choice_of_.try_emplace(text, column_.choices.size());
    if (is_new) column_.choices.push_back(text);
    return choice->second;
}

}  // namespace shoal::tracks
