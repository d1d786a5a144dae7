// Declares the tables for memory, patches and breeds, with their columns and members.
#pragma once

#include "check/foundations/types.hpp"

namespace shoal::check {

void declare_tables(const syntax::Model& model, bool with_walls, ir::Program& program,
                    Diagnostics& diagnostics, Symbols& symbols, Types& types);

}  // namespace shoal::check
