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

void Worker::defer_link_change(const ir::Inst& inst, const Word* args) {
    std::vector<LinkAddition>& additions = open_additions[lane];
    make_room(world->store, link_changes, 1, inst.where);
    make_room(world->store, birth_values, inst.args.size(), inst.where);
    make_room(world->store, additions_of_links, additions.size(), inst.where);
    const std::size_t first = additions_of_links.size();
    link_changes.push_back({static_cast<std::int64_t>(args[0]), &inst, this, birth_values.size(), first,
                            first + additions.size()});
    birth_values.insert(birth_values.end(), args + 1, args + inst.args.size());
    additions_of_links.insert(additions_of_links.end(), additions.begin(), additions.end());
    additions.clear();
}

}  // namespace shoal::world
