// The `world:` section, as far as it is known without running any code.
#pragma once

#include "check/foundations/diagnostics.hpp"

namespace shoal::check {

// Fills in all of the program's world but its bounds. `given`, if any, replaces the model's own topology.
void declare_world(const syntax::Model& model, const std::optional<Topology>& given, ir::Program& program,
                   Diagnostics& diagnostics);

const syntax::Setting* find_world_setting(const syntax::Model& model, std::string_view key);

}  // namespace shoal::check
