// The first pass: all that a model declares, and the heads of its routines. It emits no code.
#pragma once

#include "check/check.hpp"
#include "check/foundations/types.hpp"

namespace shoal::check {

void declare_all(const syntax::Model& model, const Options& options, ir::Program& program,
                 Diagnostics& diagnostics, Symbols& symbols, Types& types);

}  // namespace shoal::check
