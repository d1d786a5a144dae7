// Making sure of a command's files before it does any work.
#pragma once

#include "cli/options.hpp"

namespace shoal::cli {

struct Output {
    // One that is replaced is first written beside its file, and so needs a folder that it may write in.
    enum class Way : std::uint8_t { replaced, in_place };

    Output(std::string file, Way how = Way::replaced, bool is_allowed_to_exist = false)
        : path(std::move(file)), way(how), may_exist(is_allowed_to_exist) {}

    std::string path;
    Way way;
    bool may_exist;  // even without --force
};

// Throws if one cannot be written, or is an input or another output. Empty paths are passed over.
void check_outputs(const Options& options, const std::vector<Output>& outputs);

}  // namespace shoal::cli
