#include "sweep/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "io/csv.hpp"

namespace shoal::sweep {

std::string header_line(const Design& design) {
    std::set<std::string> taken = {"run", "seed", "ticks", "error"};
    std::vector<std::string> columns = {"run", "seed"};
    const auto add = [&](const std::string& kind, const std::string& name) {
        columns.push_back(taken.insert(name).second ? name : kind + '.' + name);
    };
    for (const std::string& name : design.swept_params()) add("param", name);
    columns.insert(columns.end(), {"ticks", "error"});
    for (const std::string& name : design.monitor_columns) {
        add("monitor", name);
        add("monitor", name + "_mean");
        if (design.has_sd) add("monitor", name + "_sd");
    }
    return fmt::format("{}\n", fmt::join(columns, ","));
}

std::string series_header_line(const Design& design) {
    std::string line = "run,tick";
    for (const std::string& name : design.monitor_columns) {
        const bool is_taken = name == "run" || name == "tick";
        line += (is_taken ? ",monitor." : ",") + name;
    }
    return line + '\n';
}

std::int64_t run_in(const std::string& line) {
    return std::strtoll(line.c_str(), nullptr, 10);
}

std::string error_in(const std::string& row, const Design& design) {
    std::vector<std::string> cells;
    io::CsvReader(row, ',').read(cells);
    // After `run`, `seed`, the params and `ticks`.
    return cells.at(3 + design.swept_params().size());
}

}  // namespace shoal::sweep
