// Which runs a sweep makes.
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
    int ranks_on_node = 0;  // 0 if the runs are shared among threads
    std::vector<std::string> monitor_columns;

    // Call it last. Throws InputError if the columns would differ from run to run.
    void fix_monitor_columns();

    // Throws InputError if there would be too many.
    [[nodiscard]] std::int64_t runs() const;
    [[nodiscard]] RunOptions options_of(std::int64_t run) const;

    // The limit of each run, in bytes, unless the options give one.
    [[nodiscard]] std::size_t memory_share() const;
};

}  // namespace shoal::sweep
