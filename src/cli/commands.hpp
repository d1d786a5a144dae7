// The commands, one to a file. They get their options as typed, and throw what goes wrong.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::cli {

struct Options {
    std::string model;
    std::vector<std::string> models;
    std::string agents;
    std::string topology;
    std::string lanes;
    bool reference = false;
    bool show_ir = false;

    std::string steps = "1000";
    bool has_steps = false;  // they were given
    std::string seed;
    std::string seeds;
    std::vector<std::string> settings;
    std::string preset;
    std::vector<std::string> maps;
    std::string threads;
    std::string max_memory;

    std::string every = "1";
    std::vector<std::pair<std::string, std::string>>
        interventions;  // each --brush, --press or --change, and its text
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
    std::string first_frame;
    bool is_watched = false;  // the command draws the run

    std::string experiment;

    std::string port;
    bool no_open = false;
    std::vector<std::string> allowed_origins;
};

// The whole program. Returns its exit status.
int main(int argc, char** argv);

// command_line.cpp
void parse_and_run(int argc, char** argv);

void run(const Options& options);
void check(const Options& options);
void explain(const Options& options);
void bench(const Options& options);
void models(const Options& options);
void sweep(const Options& options);
void render(const Options& options);
void lab(const Options& options);
void hash(const Options& options);
void completion(const Options& options);
void neighbors(const Options& options);

// options.cpp: these throw InputError, naming the option.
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

// maps.cpp: reads the files of --map. Unless it is quiet, each of their warnings and notes is shown once.
void add_maps(RunOptions& run, const Options& options, bool is_quiet = false);

// as_begun.cpp: the named model as an earlier version of Shoal had it, if that is where the earlier source is
// from.
Model as_begun(const Model& model, const std::string& earlier_version, const std::string& earlier_source,
               const Options& options);

struct Output {
    // One that is replaced is first written beside its file, and so needs a folder that it may write in.
    enum class Way : std::uint8_t { replaced, in_place };

    Output(std::string file, Way how = Way::replaced, bool is_allowed_to_exist = false)
        : path(std::move(file)), way(how), may_exist(is_allowed_to_exist) {}

    std::string path;
    Way way;
    bool may_exist;  // even without --force
};

// outputs.cpp. Empty paths are passed over.
void check_outputs(const Options& options, const std::vector<Output>& outputs);

}  // namespace shoal::cli
