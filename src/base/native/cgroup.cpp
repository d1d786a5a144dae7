#include "base/cgroup.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace shoal {
namespace {

namespace fs = std::filesystem;

bool has_item(const std::string& comma_list, const std::string& item) {
    return (',' + comma_list + ',').find(',' + item + ',') != std::string::npos;
}

// The process's group in one hierarchy. That of version 2 has the controller "".
std::optional<fs::path> own_group(const fs::path& root, const std::string& controller) {
    std::ifstream memberships(root / "proc/self/cgroup");
    std::string number;
    std::string controllers;
    std::string group;
    while (std::getline(memberships, number, ':') && std::getline(memberships, controllers, ':') &&
           std::getline(memberships, group)) {
        if (has_item(controllers, controller)) return group;
    }
    return std::nullopt;
}

// A line of mountinfo, as proc(5) describes it.
struct Mount {
    explicit Mount(const std::string& line) {
        std::string unused;
        std::istringstream(line) >> unused >> unused >> unused >> top_group >> point;
        const std::size_t separator = std::min(line.find(" - "), line.size());
        std::istringstream(line.substr(separator)) >> unused >> type >> unused >> options;
    }

    std::string top_group;  // a container may be shown only its own part of the hierarchy
    std::string point;
    std::string type;
    std::string options;
};

// The folders of the process's group and of those above it, wherever the controller may be.
std::vector<fs::path> group_folders(const fs::path& root, const std::string& controller) {
    std::vector<fs::path> folders;
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        const Mount mount(line);
        const bool is_version_1 = mount.type == "cgroup" && has_item(mount.options, controller);
        if (!is_version_1 && mount.type != "cgroup2") continue;
        const std::optional<fs::path> group = own_group(root, is_version_1 ? controller : "");
        if (!group) continue;

        fs::path folder = root / fs::path(mount.point).relative_path();
        folders.push_back(folder);
        for (const fs::path& part : group->lexically_relative(mount.top_group)) {
            if (part == "." || part == "..") break;
            folders.push_back(folder /= part);
        }
    }
    return folders;
}

// Where there is no limit, version 2 has `max`, and version 1 has -1.
std::optional<double> quota_in(const fs::path& folder) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
        std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
        std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

std::optional<int> cgroup_cores(const fs::path& root) {
    std::optional<int> least;
    for (const fs::path& folder : group_folders(root, "cpu")) {
        if (const std::optional<double> quota = quota_in(folder))
            least = static_cast<int>(std::min<double>(std::ceil(*quota), least.value_or(INT_MAX)));
    }
    return least;
}

std::optional<std::size_t> cgroup_memory(const fs::path& root) {
    std::optional<std::size_t> least;
    for (const fs::path& folder : group_folders(root, "memory")) {
        for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
            if (std::size_t bytes = 0; std::ifstream(folder / file) >> bytes)
                least = std::min(bytes, least.value_or(SIZE_MAX));
        }
    }
    return least;
}

}  // namespace shoal
