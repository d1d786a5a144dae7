// Agents that take turns may run all at once when no turn can see another's changes.
#pragma once

#include "plan/plan.hpp"

namespace shoal::plan {

// What keeps an ask's agents from running all at once, if anything does.
std::optional<Obstacle> find_obstacle(const ir::Program& program, const ir::Inst& ask);

// Whether an instruction reads, changes or kills the agent that runs the part.
bool is_on_self(const ir::Inst& inst, const ir::Inst& part);

}  // namespace shoal::plan
