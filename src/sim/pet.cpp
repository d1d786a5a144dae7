// One pet, in words.
#include "sim/state.hpp"

namespace shoal {
namespace {

ParamValue value_of(const world::World& world, int field, std::int64_t slot) {
    const ir::Field& about = world.program.fields[field];
    const auto word = static_cast<std::int64_t>(world.store.load(field, slot));
    if (about.type == ir::Type::boolean) return word != 0;
    if (about.type == ir::Type::byte) return world.program.enum_values[word];
    if (about.type == ir::Type::number) return ir::number_of(word);
    return word == ir::nobody ? "nobody" : world.describe(about.target, word);
}

}  // namespace

std::optional<Pet> Simulation::pet(std::int64_t id) {
    state_->rethrow_failure();
    const world::World& world = state_->world;
    for (int table = ir::first_breed; table < std::ssize(world.program.tables); ++table) {
        const ir::Table& breed = world.program.tables[table];
        const std::span ids(world.store.column<std::int64_t>(breed.id), world.store.size(table));
        const std::int64_t slot = std::ranges::find(ids, id) - ids.begin();
        if (slot == std::ssize(ids)) continue;
        Pet found{id, breed.name, world.position(table, slot)};
        for (const int field : breed.fields) {
            const ir::Field& about = world.program.fields[field];
            if (!about.scratch && field != breed.id)
                found.fields.emplace_back(about.name, value_of(world, field, slot));
        }
        return found;
    }
    return std::nullopt;
}

}  // namespace shoal
