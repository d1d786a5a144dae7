#include "world/memory_limit.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "base/cgroup.hpp"
#include "base/ulimit.hpp"

namespace shoal::world {
namespace {

// What the processes of a job have between them.
std::size_t shared_limit() {
    const std::size_t installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    return std::min(installed, cgroup_memory().value_or(SIZE_MAX));
}

}  // namespace

std::size_t memory_limit_among(int processes) {
    static const std::size_t shared = shared_limit();
    static const std::size_t own = ulimit_memory();
    return std::min(shared / processes, own) / 4 * 3;
}

std::size_t default_memory_limit() {
    return memory_limit_among(1);
}

}  // namespace shoal::world
