// Finding out whether this process is one task of many.
#pragma once

#include "sweep/ranks.hpp"

namespace shoal::sweep {

// Null if this process is alone. Throws InputError if it has fellows that it cannot reach, since each of them
// would then run the whole sweep.
Ranks* join_ranks();

}  // namespace shoal::sweep
