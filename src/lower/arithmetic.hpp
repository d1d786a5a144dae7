// The pure operations that take several lowered instructions.
#pragma once

#include "lower/frame.hpp"

namespace shoal::lower {

// For any pure operation on numbers, draws or offsets. Each gives the bits that the interpreter does.
Values calculate(Frame& frame, const Inst& inst, const Values& args);

}  // namespace shoal::lower
