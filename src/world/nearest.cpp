// The nearest agents to a point. The answer is the same whichever index finds it.
#include "world/services.hpp"

namespace shoal::world {
namespace {

void find_nearest(World& world, const ir::Inst& inst, const space::NearestQuery& query,
                  std::vector<space::Found>& found) {
    if (inst.mark.exists() && world.marked_trees.at(inst.mark).is_built())
        return world.marked_trees.at(inst.mark).nearest(query.centre, query.count, query.skip, found);
    if (inst.table == ir::patch_table)
        return space::find_nearest_patches(world.topology, world.lattice.grid(), query, found);
    if (inst.snapshot)
        return world.indexes.tree(inst.table).nearest(query.centre, query.count, query.skip, found);
    world.tracker(inst.table).find_nearest(query, found);
}

}  // namespace

void services::push_nearest(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    World& world = *worker.world;
    const auto whole = [&](Word word) {
        const double number = ir::number_of(word);
        const auto most = static_cast<double>(world.store.population(inst.table));
        return number >= 1 ? static_cast<std::size_t>(std::min(number, most)) : 0;
    };
    space::NearestQuery query{.count = whole(args[1]), .skip = static_cast<std::int64_t>(args[2])};
    for (int a = 0; a < world.topology.dimensions; ++a) query.centre[a] = ir::number_of(args[3 + a]);
    if (query.count == 0) return;

    find_nearest(world, inst, query, worker.found);
    for (std::size_t i = whole(args[0]); i < worker.found.size(); ++i) {
        const space::Found& found = worker.found[i];
        worker.push(inst.list, {found.index, inst.table.index(), found.rank, found.id});
    }
}

}  // namespace shoal::world
