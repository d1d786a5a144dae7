#pragma once

#include "ir/inst.hpp"

namespace shoal::interpret {

// The result of an arithmetic or logical operation, whose first argument has that type.
ir::Word calculate(ir::Op op, ir::Type type, const ir::Word* args);

}  // namespace shoal::interpret
