// The built-ins that are written in Pets, in prelude.pet.
#pragma once

#include "syntax/tree.hpp"

namespace shoal::check {

// Routines of one name. Only the prelude has more than one.
using Overloads = std::vector<const syntax::Routine*>;

const syntax::Model& prelude();
Overloads prelude_defs(std::string_view name);
Overloads prelude_actions(std::string_view name);
bool is_from_prelude(const syntax::Routine& routine);

// Whether a built-in's name is one that only the prelude may use.
inline bool is_core(std::string_view name) {
    return name.starts_with("core-");
}

}  // namespace shoal::check
