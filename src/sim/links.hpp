// Links as the outside world gives them, with the ids of pets for their ends.
#pragma once

#include "shoal/checkpoint.hpp"
#include "world/world.hpp"

namespace shoal {

// Pets must be in id order. Throws InputError if an end is no pet that may be there.
std::vector<world::LinkEnds> ends_given(const world::World& world, ir::TableId links, const Table& given);

// All but those that repeat an earlier pair, or join a pet to itself. They are in ascending order.
std::vector<std::uint32_t> rows_that_make_links(const world::World& world, ir::TableId links,
                                                std::span<const world::LinkEnds> ends);

}  // namespace shoal
