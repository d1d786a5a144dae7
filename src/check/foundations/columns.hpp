// How the values of each type are laid out in a table.
#pragma once

#include "check/foundations/values.hpp"

namespace shoal::check {

// Of a list or an array.
ir::Items items_of(const Type& type, const ir::Program& program);

// Adds the columns that hold a field of that type, and returns the first.
FieldId add_columns(ir::Program& program, TableId table, const std::string& name, const Type& type);

// The same, for a value that is kept in the memory table but is no part of the state.
Member add_variable(ir::Program& program, const std::string& name, const Type& type);

// Adds a column that is the engine's own, and that no model can name.
FieldId add_scratch_field(ir::Program& program, TableId table, const std::string& name, ir::Type type);

}  // namespace shoal::check
