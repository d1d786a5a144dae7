// What a user can do to a run once it has begun. Its start and its changes are all that a replay needs.
#pragma once

#include "shoal/declarations.hpp"

namespace shoal::lab {

struct Click {
    double x = 0;
    double y = 0;
};

struct Press {
    std::string button;
};

struct Assignment {
    std::string name;
    ParamValue value;
};

using Action = std::variant<Click, Press, Assignment>;

// Like `--brush`, `--press` and `--change`, it acts after its tick's row and before the next step.
struct Change {
    std::int64_t tick = 0;
    Action action;
};

}  // namespace shoal::lab
