#pragma once

#include <string>

#include "base/source.hpp"

namespace shoal::world {

// A run error, before the simulation adds the tick and the line's text.
struct Failure {
    Problem problem;
    std::string agent;  // such as "pet 37 of birds"; may be empty
    bool is_out_of_memory = false;
};

}  // namespace shoal::world
