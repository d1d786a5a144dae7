#pragma once

#include <cstddef>

namespace shoal {

// The bytes that `ulimit -v` and `ulimit -d` let this process map. It is SIZE_MAX if neither is set.
std::size_t ulimit_memory();

}  // namespace shoal
