// The second pass, which checks a model's code and writes its checked IR. That is what "to lower" means
// throughout the checker. The folder `lower` is a later step.
#pragma once

#include "check/foundations/symbols.hpp"

namespace shoal::check {

// Fills in the program's sections and checks uncalled routines. Errors go to `diagnostics`, and the warnings
// are returned. Throws TooLarge.
std::vector<Problem> lower_model(const syntax::Model& model, ir::Program& program, Scope& scope,
                                 Diagnostics& diagnostics, Symbols& symbols, bool checks_uncalled);

}  // namespace shoal::check
