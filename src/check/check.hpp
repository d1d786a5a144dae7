#pragma once

#include "ir/program.hpp"
#include "syntax/tree.hpp"

namespace shoal::check {

struct Options {
    std::optional<Topology> topology;  // in place of the model's own world
    bool has_walls = false;            // the patches have `wall`, even if the model does not use it
    bool is_watched = true;            // as in CompileOptions
};

// Looks up names, checks types, and writes a model as checked IR. Throws CompileError with every problem
// found. Call it on a deep stack.
ir::Program check(const syntax::Model& model, const Source& source, const Options& options);

// Every function and command that a model may call without declaring it.
std::vector<std::string> builtin_names();

}  // namespace shoal::check
