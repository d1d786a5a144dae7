// Which registers may differ between the lanes of a kernel.
#pragma once

#include "plan/passes.hpp"

namespace shoal::plan {

// None do in code of one lane.
std::set<Reg> varying_regs(const AgentCode& code);

}  // namespace shoal::plan
