// Changes to lists of values, for every back end. Generated code does the usual cases by itself.
#pragma once

#include <span>

#include "world/worker.hpp"

namespace shoal::world {

// Carries out an operation that writes items. `args` are its own, from the owner on. In a simultaneous block,
// `kept` is the list as the block began, whose words stay as they are: the list moves rather than overwrite
// one.
void change_items(Worker& worker, const ir::Inst& inst, abi::Items& list, std::span<const Word> kept,
                  const Word* args);

}  // namespace shoal::world
