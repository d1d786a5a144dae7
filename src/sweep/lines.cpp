#include "sweep/lines.hpp"

#include <fmt/format.h>

#include "io/csv.hpp"
#include "io/rows.hpp"

namespace shoal::sweep {
namespace {

struct CellText {
    std::string operator()(std::int64_t count) const { return std::to_string(count); }
    std::string operator()(double number) const { return io::cell_text(number); }
    std::string operator()(bool truth) const { return io::cell_text(truth); }
    std::string operator()(const std::string& text) const { return io::csv_cell(text); }
};

}  // namespace

std::string header_line(const Design& design) {
    return fmt::format("{}\n", fmt::join(columns_of(design), ","));
}

std::string line_of(const Row& row) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const Value& value : row) cells.push_back(std::visit(CellText(), value));
    return fmt::format("{}\n", fmt::join(cells, ","));
}

std::int64_t run_in(const std::string& line) {
    return std::strtoll(line.c_str(), nullptr, 10);
}

std::string error_in(const std::string& line, const Design& design) {
    std::vector<std::string> cells;
    io::CsvReader(line, ',').read(cells);
    // After `run`, `seed`, the params and `ticks`.
    return cells.at(3 + design.varied.size());
}

}  // namespace shoal::sweep
