#include "world/memory_limit.hpp"

namespace shoal::world {

// Three quarters of the 2 GiB that the program is linked with.
std::size_t default_memory_limit() {
    return std::size_t{3} << 29;
}

}  // namespace shoal::world
