// How the code on one line of a model runs.
#pragma once

#include <cstdint>
#include <string>

#pragma GCC visibility push(default)
namespace shoal {

struct Explanation {
    enum class Pace : std::uint8_t {
        parallel,   ///< on threads and lanes
        serial,     ///< on one thread, as such code always does
        in_turn,    ///< one agent at a time, because of its cause
        all_pairs,  ///< over all pairs of agents, because of its cause
    };

    int line = 0;
    Pace pace = Pace::serial;
    int lanes = 1;
    int cause_line = 0;  ///< 0 if there is no cause
    std::string cause;   ///< it follows "line 62", as in "looks at sheep, which die in this block"

    bool operator==(const Explanation&) const = default;
};

}  // namespace shoal
#pragma GCC visibility pop
