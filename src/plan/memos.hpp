// Making a `memoize` out of some code.
#pragma once

#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

struct Stretch {
    std::size_t first;
    std::size_t count;
};

// Puts a memo in place of a stretch of a block. It works on copies of the outer variables, so that their
// values before are its inputs, and their values after are its answers. `known` has the values of some of
// them.
void wrap_in_memo(ir::Program& program, Block& block, Stretch stretch, ir::Sharing sharing,
                  const Renaming& known);

}  // namespace shoal::plan
