#pragma once

#include "ir/program.hpp"
#include "syntax/tree.hpp"

namespace shoal::check {

// Looks up names, checks types, and lowers a model to the core IR. `topology`, if given, replaces the
// model's own world. Throws CompileError with every problem found. Call it on a deep stack.
ir::Program check(const syntax::Model& model, const Source& source, const std::optional<Topology>& topology);

// Every function and command that a model may call without declaring it.
std::vector<std::string> builtin_names();

}  // namespace shoal::check
