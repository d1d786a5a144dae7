// Columns whose types only their cells can tell, such as a tracker's ids and its scores.
#pragma once

#include <unordered_map>

#include "io/field_cells.hpp"

namespace shoal::tracks {

// It is read as numbers. If a cell turns out to be text, all its cells must be given again, to add_text().
class LooseColumn {
public:
    // Ids count as numbers only if all are whole, so that `1.1` and `1.10` stay two animals.
    LooseColumn(std::string name, std::size_t place, bool holds_ids)
        : column_{std::move(name)}, place_(place), holds_ids_(holds_ids) {}

    void reserve(std::size_t rows) { column_.values.reserve(rows); }
    void add_number(const io::TableRows::Cells& cells, const io::DecimalMark& mark);
    [[nodiscard]] bool is_text() const { return column_.type == Column::Type::choice; }
    void add_text(const io::TableRows::Cells& cells);

    // Texts are choices, in the order in which they first come. A gap is NaN.
    Column take() { return std::move(column_); }

private:
    Column column_;
    std::size_t place_;
    bool holds_ids_;
    std::unordered_map<std::string, double> choice_of_;
};

}  // namespace shoal::tracks
