// Searches of the indexes, through the views of space/views.hpp. The runtime can make any search, and the
// fast paths here make the usual one: of a flat box that meets no seam.
#pragma once

#include "lower/frame.hpp"

namespace shoal::lower {

// The address of an instruction's abi::Cursor.
Value cursor_of(Frame& frame, const Inst& inst);

// The address of its grid's space::IndexView.
Value view_of(Frame& frame, const Inst& inst);

// `find_runs` or `find_slots`. `args` are the reach and the centre.
Value search(Frame& frame, const Inst& inst, const Values& args);

}  // namespace shoal::lower
