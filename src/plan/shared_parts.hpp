// A loop over a whole set may differ between askers, and yet have a part that does not. These rewrite such
// a loop, so that the part is a query of its own. Each gives the code that takes its place, or nothing.
#pragma once

#include "plan/levels.hpp"

namespace shoal::plan {

// `count other birds where ill` counts them all, and then takes the asker away. `is_shared` says whether
// the loop that counts them all could have a memo.
Block count_all_then_subtract(ir::Program& program, const Inst& loop,
                              const std::function<bool(const Inst&)>& is_shared);

// `sum birds where leader report (offset)` lists the leaders, and then visits the list. A `nearest` searches
// among it. `written` is all that the stage changes.
Block list_then_visit(ir::Program& program, const Inst& loop, const Levels& levels, const Resources& written);

}  // namespace shoal::plan
