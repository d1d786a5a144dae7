// Bounds on a model's size once its calls are inlined. They protect the compiler's time and its stack.
#pragma once

#include "base/source.hpp"
#include "check/foundations/restore.hpp"

namespace shoal::check {

// Thrown for a model that has grown past a limit. Unlike a Problem, it ends all checking.
struct TooLarge {
    Problem problem;
};

class Limits {
public:
    void count_operation(Location where);

    // Expressions and blocks count towards one depth, since they share the stack.
    Restore<int> enter_expression(Location where);
    Restore<int> enter_block(Location where, bool in_prelude);

private:
    int operations_ = 0;
    int depth_ = 0;
};

}  // namespace shoal::check
