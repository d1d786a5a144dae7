// Going from one frame of a recording to the next, in place of a step.
#include <fmt/format.h>

#include <algorithm>

#include "sim/columns.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

// Removes the column `id` from the table.
std::vector<ir::Word> take_ids(const world::World& world, ir::TableId breed, Table& pets) {
    const auto column = std::ranges::find(pets.columns, "id", &Column::name);
    if (column == pets.columns.end()) throw InputError(fmt::format("`{}` need a column `id`", pets.name));
    std::vector<ir::Word> ids = words_of(world, {world.program[breed].id}, *column, pets.size);
    if (std::ranges::adjacent_find(ids, std::greater_equal()) != ids.end())
        throw InputError(fmt::format("the ids of `{}` must be in ascending order", pets.name));
    pets.columns.erase(column);
    return ids;
}

std::span<const ir::Word> present_ids(const world::World& world, ir::TableId breed) {
    return {world.store.column<ir::Word>(world.program[breed].id), world.store.size(breed)};
}

// Every breed must be in id order.
void check_ids_differ(const world::World& world) {
    if (world.program.breeds.size() < 2) return;
    std::vector<ir::Word> all;
    for (const ir::TableId breed : world.program.breeds) {
        std::vector<ir::Word> merged;
        std::ranges::merge(all, present_ids(world, breed), std::back_inserter(merged));
        all = std::move(merged);
    }
    if (const auto twin = std::ranges::adjacent_find(all); twin != all.end())
        throw InputError(fmt::format("pets of two breeds have the id {}", *twin));
}

}  // namespace

void Simulation::State::keep_and_add(ir::TableId breed, std::span<const ir::Word> ids) {
    remove_pets(breed, [&](std::int64_t slot) {
        return !std::ranges::binary_search(ids, present_ids(world, breed)[slot]);
    });
    world.store.put_in_id_order(breed);
    const std::span kept = present_ids(world, breed);
    if (kept.size() == ids.size()) return;

    // Newcomers take the slots after those who stay.
    std::vector<ir::Word> by_slot(kept.begin(), kept.end());
    std::ranges::set_difference(ids, kept, std::back_inserter(by_slot));
    const std::int64_t next_id = world.store.next_id();
    add_newcomers(breed, ids.size() - kept.size());
    world.store.renumber(breed, by_slot);
    world.store.set_next_id(std::max(next_id, static_cast<std::int64_t>(ids.back()) + 1));
}

void Simulation::play(Frame frame) {
    State& state = *state_;
    world::World& world = state.world;
    state.settle();
    if (frame.tick < 0) throw InputError(fmt::format("a tick is 0 or more, not {}", frame.tick));
    state.tick = frame.tick;
    world.store.set_next_id(std::max(world.store.next_id(), frame.next_id));

    // Every pet must be there before any reference can be followed.
    for (Table& pets : frame.breeds) {
        const ir::TableId breed = state.breed_named(pets.name);
        state.keep_and_add(breed, take_ids(world, breed, pets));
    }
    for (const ir::TableId breed : state.program.breeds) world.store.put_in_id_order(breed);
    check_ids_differ(world);

    for (Table& pets : frame.breeds) {
        const ir::TableId breed = state.breed_named(pets.name);
        for (Column& column : pets.columns)
            forget_the_absent(world, column_named(world, breed, column.name), column);
        state.write_columns(breed, pets.columns);
    }
}

}  // namespace shoal
