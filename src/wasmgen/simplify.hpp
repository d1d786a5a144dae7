// The cleaning up that LLVM does for machine code, and that browsers do only in part. Pure work is done once,
// and before any loop that does not change it. Nothing here changes a floating-point result.
#pragma once

#include "lower/lower.hpp"

namespace shoal::wasmgen {

// Of a function with one lane.
lower::Function simplified(lower::Function function);

}  // namespace shoal::wasmgen
