// Searches of the indexes, through the views of space/views.hpp. The runtime can make any search, and the
// fast paths here make the usual one: of a flat box that meets no seam.
#pragma once

#include "lower/patches.hpp"

namespace shoal::lower {

// The address of an instruction's abi::Cursor.
Value cursor_of(Frame& frame, const Inst& inst);

// The address of its grid's space::IndexView.
Value view_of(Frame& frame, const Inst& inst);

// `find_runs` or `find_slots`. `args` are the reach and the centre, here and below.
Value search(Frame& frame, const Inst& inst, const Values& args);

Value is_one_per_patch(Frame& frame, const Patches& patches, const Inst& inst, const Values& args);

// The patch whose centre a search is made from, and whether there is one.
std::pair<Cell, Value> cell_at_centre(Frame& frame, const Patches& patches, const Values& args);

}  // namespace shoal::lower
