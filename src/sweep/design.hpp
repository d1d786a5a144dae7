// Which runs a sweep makes, and the row that each gives.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::sweep {

struct Varied {
    std::string name;
    std::vector<ParamValue> values;
};

// `name=a,b,c` or `name=lo..hi:step`. Throws InputError.
Varied parse_varied(const std::string& text, const Model& model);

// Runs are numbered from 1. The first varied param changes slowest, and the seed fastest.
struct Design {
    Model model;
    RunOptions options;  // its seed is the one that the runs' own are derived from
    std::vector<Varied> varied;
    std::int64_t seeds = 1;
    std::int64_t steps = 0;
    std::int64_t burn_in = 0;

    // Throws InputError if there would be too many.
    [[nodiscard]] std::int64_t runs() const;
    [[nodiscard]] RunOptions options_of(std::int64_t run) const;

    // By cores and not by threads, so that whether a run fits does not hang on how the work is shared.
    [[nodiscard]] std::size_t memory_for_each() const;

    [[nodiscard]] std::string header() const;

    // Makes the run. If the model fails, the row says so; only Interrupted is thrown.
    [[nodiscard]] std::string row_of(std::int64_t run) const;
    [[nodiscard]] bool tells_of_failure(const std::string& row) const;
};

// The number that a row starts with.
std::int64_t run_of(const std::string& row);

}  // namespace shoal::sweep
