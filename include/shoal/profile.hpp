// Where a simulation's time has gone.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shoal {

/// The kinds of work that a block causes.
enum class Work : std::uint8_t {
    running,     ///< the block's own code
    sorting,     ///< before it: removing the dead, building indexes, and shuffling turns
    committing,  ///< after a simultaneous block: its births and additions
};

struct ProfileEntry {
    std::string section;  ///< such as "step" or "monitors"
    int line = 0;         ///< of the block, loop or query; 0 for the lines outside any
    Work work = Work::running;
    double ms = 0;
    double one_thread_ms = 0;  ///< the part of that time in which no other thread had work
};

/// By section, line and kind of work.
using Profile = std::vector<ProfileEntry>;

}  // namespace shoal
