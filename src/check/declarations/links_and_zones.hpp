// The tables of links and of zones, and the fields that are built into them.
#pragma once

#include "check/foundations/types.hpp"

namespace shoal::check {

void name_links_and_zones(const syntax::Model& model, ir::Program& program, Symbols& symbols);

// These throw a Problem.
void declare_link_members(const syntax::LinkBreed& breed, TableId table, ir::Program& program,
                          Symbols& symbols);
void declare_zone_members(const syntax::ZoneBreed& breed, TableId table, ir::Program& program,
                          Symbols& symbols, Types& types);

}  // namespace shoal::check
