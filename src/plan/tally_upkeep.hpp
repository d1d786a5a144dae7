// Keeps tallies true while their stage moves, changes, makes and kills pets.
#pragma once

#include "plan/candidates.hpp"
#include "plan/tally.hpp"

namespace shoal::plan {

// Adds code that takes a pet out of the tallies before it changes, and puts it back after.
void keep_up_tallies(ir::Program& program, Block& code, const std::vector<Tally>& tallies,
                     const PatchCentres& centres);

}  // namespace shoal::plan
