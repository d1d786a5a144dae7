// The options of all commands as they were typed, and the values that they stand for.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::cli {

// A member is named for its option, and an empty text is one that was left out.
struct Options {
    std::string model;
    std::vector<std::string> models;  // of `check`
    std::string agents;               // of `run`, a file to write; of `neighbors`, one to read
    std::string topology;
    std::string lanes;
    bool reference = false;
    bool show_ir = false;

    std::string steps = "1000";
    bool has_steps = false;  // whether --steps was given
    std::string seed;
    std::string seeds;
    std::vector<std::string> settings;  // --set
    std::string preset;
    std::vector<std::string> maps;
    std::string threads;
    std::string max_memory;

    std::string every = "1";
    // Each --brush, --press or --change, and its text.
    std::vector<std::pair<std::string, std::string>> interventions;
    std::string out;
    std::string links;
    std::string report;
    bool profile = false;
    bool force = false;

    std::vector<std::string> loads;
    std::vector<std::string> replays;
    std::string frame;
    std::vector<std::string> columns;

    std::string save;
    std::string save_every;
    std::string resume;

    std::vector<std::string> varied;
    std::string design;
    bool same_seeds = false;
    std::string burn_in = "0";
    bool sd = false;
    std::string series;

    std::string size = "800";
    std::string fps = "25";
    bool trails = false;
    bool rings = false;
    std::string background;
    std::string from;
    bool is_watched = false;  // the command draws the run

    std::string project;
    std::string experiment;

    std::string port;
    bool no_open = false;
    std::vector<std::string> allowed_origins;
};

// These throw InputError, naming the option.
std::uint64_t whole_number(const std::string& option, const std::string& text, std::uint64_t least,
                           std::uint64_t most = INT64_MAX);
std::int64_t count_of(const std::string& option, const std::string& text, std::int64_t least);
std::pair<std::string, std::string> name_and_value(const std::string& option, const std::string& form,
                                                   const std::string& text);
// The same, but neither may be empty.
std::pair<std::string, std::string> name_and_file(const std::string& option, const std::string& form,
                                                  const std::string& text);
std::uint64_t seed_of(const Options& options);           // a fresh one if none is given
CompileOptions compile_options(const Options& options);  // reads --topology, and shows its warnings
CompileOptions compile_options(const Options& options, const std::optional<Topology>& topology);
void show_warnings(const Model& model);
Model load_model(const std::string& model, const Options& options);  // and shows its warnings
RunOptions run_options(const Options& options);

}  // namespace shoal::cli
