// The agents whose field equals a key. The handle is the slot of the one pet with an id, and for any other
// field the address of their slots.
#include "world/services.hpp"

namespace shoal::world {
namespace {

// Ids only rise, by one or more, so the id bounds its rank from both ends.
std::int64_t slot_with_id(const Store& store, const Indexes& indexes, ir::TableId table, double wanted) {
    const auto size = static_cast<std::int64_t>(store.size(table));
    const bool could_be_an_id = wanted >= 0 && wanted < 0x1p62 && wanted == std::floor(wanted);
    if (size == 0 || !could_be_an_id) return ir::nobody;
    const auto id = static_cast<std::int64_t>(wanted);
    const auto* id_order = indexes.id_order(table).data();
    const auto slot_at = [&](std::int64_t rank) -> std::int64_t {
        return store.is_in_id_order(table) ? rank : id_order[rank];
    };
    const auto id_at = [&](std::int64_t rank) { return store.id(table, slot_at(rank)); };
    if (id < id_at(0) || id > id_at(size - 1)) return ir::nobody;

    const auto ranks = std::views::iota(std::max<std::int64_t>(size - 1 - (id_at(size - 1) - id), 0),
                                        std::min(id - id_at(0), size - 1) + 1);
    const auto found = std::ranges::lower_bound(ranks, id, {}, id_at);
    return found != ranks.end() && id_at(*found) == id ? slot_at(*found) : ir::nobody;
}

}  // namespace

void services::find_matches(Worker& worker, const ir::Inst& inst, const Word* args, Word* results) {
    World& world = *worker.world;
    if (inst.field == world.program[inst.table].id) {
        const std::int64_t slot =
            slot_with_id(world.store, world.indexes, inst.table, ir::number_of(args[0]));
        results[0] = slot;
        results[1] = ir::word_of(slot == ir::nobody ? 0 : 1);
        return;
    }
    const std::span<const std::int32_t> slots =
        world.match_indexes.at(inst.field).find(world.store, world.program[inst.field], inst.field, args[0]);
    results[0] = abi::word_for(slots.data());
    results[1] = ir::word_of(static_cast<double>(slots.size()));
}

}  // namespace shoal::world
