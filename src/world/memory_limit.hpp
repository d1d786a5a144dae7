// How much memory a run's agents may take.
#pragma once

#include <cstddef>
#include <string_view>

namespace shoal::world {

// Three quarters of the least of the machine's memory, the cgroup's limit and the process's.
std::size_t default_memory_limit();
// What one process may use, when that many of them work on this machine at once. Not in WebAssembly.
std::size_t memory_limit_among(int processes);

// What a user who meets the limit is told to do. A program that has no such option changes it as it starts.
inline std::string_view way_to_more_memory = "raise the limit with --max-memory";

}  // namespace shoal::world
