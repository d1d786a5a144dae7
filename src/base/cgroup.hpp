// The limits that a container or a batch system puts on this process, through control groups of either
// version. Each is the least of those on the process's own group and on the groups above it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace shoal {

// The CPU quota in cores, rounded up. `root` is the folder that holds `proc` and the groups' mounts.
std::optional<int> cgroup_cores(const std::filesystem::path& root = "/");

// In bytes.
std::optional<std::size_t> cgroup_memory(const std::filesystem::path& root = "/");

}  // namespace shoal
