// Loops over the neighbours of a patch that is away from every edge.
#pragma once

#include "ir/builder.hpp"
#include "ir/program.hpp"

namespace shoal::plan {

// Writes the loop's body once for each neighbour.
void unroll_neighbors(ir::Program& program, ir::Inst loop, ir::Builder& builder);

}  // namespace shoal::plan
