// What tests of models share.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <span>

#include "base/text.hpp"
#include "io/rows.hpp"

namespace shoal::test {

inline std::string project_file(const std::string& path) {
    return read_file(SHOAL_SOURCE_DIR "/" + path, SIZE_MAX);
}

inline std::vector<std::string> split(const std::string& text, const std::string& mark) {
    std::vector<std::string> parts;
    std::size_t start = 0;
    for (std::size_t end = 0; (end = text.find(mark, start)) != std::string::npos;
         start = end + mark.size()) {
        parts.push_back(text.substr(start, end - start));
    }
    parts.push_back(text.substr(start));
    return parts;
}

inline std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t n = 0; n < times; ++n) all += text;
    return all;
}

// By column; a boolean is 0 or 1.
inline std::map<std::string, double> row_of(Simulation& simulation) {
    const std::vector<std::string> columns = io::monitor_columns(simulation.declarations());
    const std::vector<io::Cell> cells = io::monitor_cells(simulation.declarations(), simulation.monitors());
    std::map<std::string, double> row;
    for (std::size_t n = 0; n < cells.size(); ++n) {
        row[columns[n]] = io::cell_number(cells[n]);
    }
    return row;
}

inline void run_to(Simulation& simulation, std::int64_t tick) {
    while (simulation.tick() < tick && simulation.step()) {
    }
}

inline std::map<std::string, double> row_at(std::int64_t tick, const Model& model,
                                            const RunOptions& options = {}) {
    Simulation simulation(model, options);
    run_to(simulation, tick);
    return row_of(simulation);
}

inline std::uint64_t digest_at(std::int64_t tick, const Model& model, const RunOptions& options = {}) {
    Simulation simulation(model, options);
    run_to(simulation, tick);
    return simulation.digest();
}

// Compiled code must match the interpreter, on any number of lanes.
inline void expect_one_digest(const std::string& source, std::int64_t ticks) {
    const std::uint64_t expected = digest_at(ticks, Model::from_source(source, "m.pet", {.reference = true}));
    for (const int lanes : {1, 2, 4, 8})
        EXPECT_EQ(digest_at(ticks, Model::from_source(source, "m.pet", {.lanes = lanes})), expected) << lanes;
}

// All that is said about a model that does not compile, or nothing if it does.
inline std::string refusal(const std::string& source) {
    try {
        Model::from_source(source, "m.pet", {.reference = true});
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

}  // namespace shoal::test
