#include "base/ulimit.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cstdint>

namespace shoal {

std::size_t ulimit_memory() {
    std::size_t least = SIZE_MAX;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) least = std::min<std::size_t>(least, limit.rlim_cur);
    }
    return least;
}

}  // namespace shoal
