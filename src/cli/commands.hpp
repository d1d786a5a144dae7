// The commands, one to a file. They get their options as typed, and throw what goes wrong.
#pragma once

#include "cli/options.hpp"

namespace shoal::cli {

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

// maps.cpp: reads the files of --map. Unless it is quiet, each of their warnings and notes is shown once.
void add_maps(RunOptions& run, const Options& options, bool is_quiet = false);

// as_begun.cpp: the model that an earlier version of Shoal began a run with, if the same name then gave that
// source. Otherwise it is `model`.
Model as_begun(const Model& model, const std::string& earlier_version, const std::string& earlier_source,
               const Options& options);

}  // namespace shoal::cli
