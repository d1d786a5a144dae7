// Params and buttons as they are named from outside a model.
#pragma once

#include <utility>

#include "shoal/declarations.hpp"

namespace shoal {

// The param's place among the model's, and the given value as its type. Throws InputError.
std::pair<int, ParamValue> resolve_param(const Declarations& declarations, const std::string& name,
                                         const ParamValue& given);
// Its place among the model's buttons. Throws InputError.
int resolve_button(const Declarations& declarations, const std::string& name);

}  // namespace shoal
