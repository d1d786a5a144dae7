#include "abi/environment.hpp"

namespace shoal::abi {

EnvironmentLayout::EnvironmentLayout(const ir::Program& program)
    : words_(program.input_for(ir::SizeId(static_cast<int>(program.array_sizes.size()))).index()),
      interrupt_(take(1)),
      top_level_lists_(take(1)),
      neighborhoods_(take(1)),
      patch_counts_(take(2)),
      row_reciprocal_(take(1)),
      top_level_items_(take(1)),
      sizes_(take(program.tables.size())),
      deaths_(take(program.tables.size())),
      earlier_deaths_(take(program.tables.size())),
      rooms_(take(program.tables.size())),
      followed_(take(program.tables.size())),
      next_id_(take(1)),
      id_orders_(take(program.tables.size())),
      columns_(take(program.fields.size())),
      spare_columns_(take(program.fields.size())),
      indexes_(take(program.grids.size())),
      chain_heads_(take(program.grids.size())),
      adjacencies_(take(2 * program.adjacencies.size())),
      outputs_(take(program.outputs)),
      registers_(take(program.regs.size())) {}

int EnvironmentLayout::take(std::size_t words) {
    return std::exchange(words_, words_ + static_cast<int>(words));
}

}  // namespace shoal::abi
