// Monitors as the columns of a table.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::io {

// A vector has a column for each axis.
std::vector<std::string> monitor_columns(const Declarations& declarations);

using Cell = std::variant<double, bool>;
std::vector<Cell> monitor_cells(const Declarations& declarations, const std::vector<MonitorValue>& values);

inline double cell_number(const Cell& cell) {
    return std::visit([](auto value) { return static_cast<double>(value); }, cell);
}

// A missing number is empty.
std::string cell_text(const Cell& cell);
std::string param_text(const ParamValue& value);

// These end with a newline. A monitor's name starts with a letter and holds no comma, so none needs quoting.
std::string csv_header(const Declarations& declarations);
std::string csv_row(std::int64_t tick, const std::vector<Cell>& cells);

}  // namespace shoal::io
