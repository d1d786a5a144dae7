// The first pass: all that a model declares, and the heads of its routines. It emits no code.
#pragma once

#include "check/foundations/types.hpp"

namespace shoal::check {

void declare_all(const syntax::Model& model, const std::optional<Topology>& topology, ir::Program& program,
                 Diagnostics& diagnostics, Symbols& symbols, Types& types);

}  // namespace shoal::check
