// Which runs a sweep makes, and what it keeps of each.
#pragma once

#include "shoal/simulation.hpp"
#include "sweep/points.hpp"
#include "tracks/loader.hpp"

namespace shoal::sweep {

inline constexpr std::int64_t most_runs = 10'000'000;

// Runs are numbered from 1. The point changes slowest, then each varied param in turn, and the seed fastest.
struct Design {
    Model model;
    RunOptions options;  // its seed is the one that the runs' own are derived from
    Points points;
    std::vector<Varied> varied;
    std::int64_t seeds = 1;
    bool has_same_seeds = false;  // for every point, and every value of a varied param
    std::int64_t steps = 0;
    std::int64_t burn_in = 0;
    bool has_sd = false;
    std::int64_t series_every = 0;  // the ticks between the rows of a run's series; 0 if none is kept
    int ranks_on_node = 0;          // 0 if the runs are shared among threads
    std::shared_ptr<const tracks::Loader> loader;  // null if no file fills a breed
    std::vector<std::string> monitor_columns;

    // Sets up the first run and loads its files, so that a fault in one stops the sweep before it starts.
    // Gives that run's playback, if it has one.
    [[nodiscard]] std::optional<tracks::Playback> try_files(const tracks::Loader::Note& note) const;

    // Call it last. Throws InputError if the columns would differ from run to run, or make a series too
    // large.
    void fix_monitor_columns();

    // The params that differ from run to run: those of the points, and then the varied ones.
    [[nodiscard]] std::vector<std::string> swept_params() const;

    [[nodiscard]] bool has_series() const { return series_every > 0; }

    // It is 1, except on a worker that holds only some of the points.
    [[nodiscard]] std::int64_t first_run() const;

    // Throws InputError if there would be too many.
    [[nodiscard]] std::int64_t runs() const;
    [[nodiscard]] RunOptions options_of(std::int64_t run) const;

    // The SHA-256 of each map, and of each file that fills a breed.
    [[nodiscard]] std::vector<std::string> file_hashes() const;

    // The limit of each run, in bytes, unless the options give one.
    [[nodiscard]] std::size_t memory_share() const;
};

}  // namespace shoal::sweep
