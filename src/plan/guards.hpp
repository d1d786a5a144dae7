#pragma once

#include "ir/program.hpp"

namespace shoal::plan {

// Conditions that must all hold for a pass of the loop to do anything.
ir::Regs guards_of(const ir::Program& program, const ir::Inst& loop);

}  // namespace shoal::plan
