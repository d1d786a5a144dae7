// Declares params, and the presets that set them.
#pragma once

#include "check/foundations/types.hpp"

namespace shoal::check {

void declare_params(const syntax::Model& model, ir::Program& program, Diagnostics& diagnostics,
                    Symbols& symbols, Types& types);

// Sets each param's `needs_restart`, from the sections that read it.
void mark_restarting_params(ir::Program& program);

}  // namespace shoal::check
