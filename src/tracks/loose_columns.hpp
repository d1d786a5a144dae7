// Columns whose types only their cells can tell, such as a tracker's ids and its scores.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "io/field_cells.hpp"

namespace shoal::tracks {

class LooseColumn {
public:
    // Ids count as numbers only if all are whole, so that `1.1` and `1.10` stay two animals.
    enum class Kind : std::uint8_t { numbers, whole_numbers, text };

    LooseColumn(std::string name, std::size_t place, Kind kind);

    // A cell that does not suit its kind spoils the column, which must then be read again as text.
    void add(const io::TableRows::Cells& cells, const io::DecimalMark& mark);
    void append(const LooseColumn& more);
    [[nodiscard]] bool is_spoilt() const { return is_spoilt_; }

    // With no rows, and as text if this is spoilt.
    [[nodiscard]] LooseColumn afresh() const {
        return {column_.name, place_, is_spoilt_ ? Kind::text : kind_};
    }

    // Texts are choices, in the order in which they first come. A gap is NaN.
    Column& column() { return column_; }

private:
    double choice_for(const std::string& text);

    Column column_;
    std::size_t place_;
    Kind kind_;
    bool is_spoilt_ = false;
    boost::unordered_flat_map<std::string, double> choice_of_;
};

}  // namespace shoal::tracks
