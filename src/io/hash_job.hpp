// How the command runs a HASH project. The code behind it is a module, so that only those load
// JavaScriptCore.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace shoal::hash {

struct Job {
    std::string project;
    std::string out;
    bool force = false;
    std::int64_t steps = 0;
    std::optional<std::string> experiment;  // in place of the steps
    std::uint64_t seed = 0;
    std::map<std::string, std::string> settings;  // by dotted path into the globals

    std::function<void(const std::string&)> say;
    std::function<void(std::int64_t done, std::int64_t total)> on_frame;

    // Files are whole except within this, so at any other moment Ctrl-C may simply end the process. That
    // stops any script.
    std::function<void(const std::function<void()>&)> uninterrupted;
};

}  // namespace shoal::hash

// Throws as the commands do.
extern "C" [[gnu::visibility("default")]] void shoal_run_hash(const shoal::hash::Job& job);
