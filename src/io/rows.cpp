#include "io/rows.hpp"

#include <cmath>

#include "base/text.hpp"

namespace shoal::io {

std::vector<std::string> monitor_columns(const Declarations& declarations) {
    std::vector<std::string> columns;
    for (const Monitor& monitor : declarations.monitors) {
        if (monitor.type != Monitor::Type::vector) {
            columns.push_back(monitor.name);
            continue;
        }
        for (int a = 0; a < declarations.dimensions; ++a) columns.push_back(monitor.name + '.' + "xyz"[a]);
    }
    return columns;
}

std::vector<Cell> monitor_cells(const Declarations& declarations, const std::vector<MonitorValue>& values) {
    std::vector<Cell> cells;
    for (const MonitorValue& value : values) {
        if (const auto* number = std::get_if<double>(&value)) cells.emplace_back(*number);
        if (const auto* truth = std::get_if<bool>(&value)) cells.emplace_back(*truth);
        if (const auto* vector = std::get_if<Vec>(&value))
            cells.insert(cells.end(), vector->begin(), vector->begin() + declarations.dimensions);
    }
    return cells;
}

std::string cell_text(const Cell& cell) {
    if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "true" : "false";
    return std::isnan(std::get<double>(cell)) ? "" : number_text(std::get<double>(cell));
}

std::string param_text(const ParamValue& value) {
    if (const auto* choice = std::get_if<std::string>(&value)) return *choice;
    return std::holds_alternative<bool>(value) ? cell_text(std::get<bool>(value))
                                               : cell_text(std::get<double>(value));
}

std::string csv_header(const Declarations& declarations) {
    std::string header = "tick";
    for (const std::string& column : monitor_columns(declarations)) header += ',' + column;
    return header + '\n';
}

std::string csv_row(std::int64_t tick, const std::vector<Cell>& cells) {
    std::string row = std::to_string(tick);
    for (const Cell& cell : cells) row += ',' + cell_text(cell);
    return row + '\n';
}

}  // namespace shoal::io
