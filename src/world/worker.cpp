#include "world/worker.hpp"

#include "world/world.hpp"

namespace shoal::world {
namespace {

template <class Item>
void make_room(Store& store, std::vector<Item>& waiting, std::size_t more, Location where) {
    if (waiting.size() + more <= waiting.capacity()) return;
    const std::size_t extra = waiting.capacity() + more;
    store.charge_waiting(extra * sizeof(Item), where);
    waiting.reserve(waiting.capacity() + extra);
}

}  // namespace

void Worker::make_room_to_defer(const ir::Inst& deferral, std::size_t count) {
    make_room(world->store, deferred[deferral.deferral], count, deferral.where);
}

void Worker::defer_birth(const ir::Inst& spawn, const Word* args) {
    make_room(world->store, births, 1, spawn.where);
    make_room(world->store, birth_values, spawn.args.size(), spawn.where);
    births.push_back({static_cast<std::int64_t>(args[0]), &spawn, &birth_values, birth_values.size()});
    birth_values.insert(birth_values.end(), args + 1, args + spawn.args.size());
}

}  // namespace shoal::world
