#pragma once

#include "ir/program.hpp"

namespace shoal::plan {

// Whether an instruction is true just when its first two arguments both are.
bool is_conjunction(const ir::Program& program, const ir::Inst& inst);

// Conditions that must all hold for a pass of the loop to do anything.
ir::Regs guards_of(const ir::Program& program, const ir::Inst& loop);

}  // namespace shoal::plan
