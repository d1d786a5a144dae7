#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "world/store.hpp"

namespace shoal::world {
namespace {

std::size_t limit_in(const std::filesystem::path& file) {
    std::size_t bytes = 0;
    return std::ifstream(file) >> bytes ? bytes : SIZE_MAX;
}

// A batch system puts its limit on any of the groups above the process.
std::size_t cgroup_limit() {
    std::size_t least = SIZE_MAX;
    std::ifstream memberships("/proc/self/cgroup");
    for (std::string line; std::getline(memberships, line);) {
        const bool is_version_2 = line.starts_with("0::");
        if (!is_version_2 && line.find(":memory:") == std::string::npos) continue;
        const std::filesystem::path root = is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        const char* file = is_version_2 ? "memory.max" : "memory.limit_in_bytes";
        std::filesystem::path group = std::filesystem::path(line.substr(line.rfind(':') + 1)).relative_path();
        for (; !group.empty(); group = group.parent_path())
            least = std::min(least, limit_in(root / group / file));
        least = std::min(least, limit_in(root / file));
    }
    return least;
}

std::size_t least_limit() {
    std::size_t least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) least = std::min<std::size_t>(least, limit.rlim_cur);
    }
    return std::min(least, cgroup_limit());
}

}  // namespace

std::size_t default_memory_limit() {
    static const std::size_t limit = least_limit() / 4 * 3;
    return limit;
}

}  // namespace shoal::world
