// The reference: walks the core IR as the checker made it, one agent at a time. It shares no planning
// with the compiled path, so the two can disagree, and tests hold them to the same bits.
#pragma once

#include "world/world.hpp"

namespace shoal::interpret {

// Throws world::Failure or Interrupted.
void run(world::World& world, ir::Section section);

// The result of an arithmetic operation on arguments of that type.
ir::Word calculate(ir::Op op, ir::Type type, const ir::Word* args);

}  // namespace shoal::interpret
