// The nearest agents to a point. The answer is the same whichever index finds it.
#include "world/services.hpp"

namespace shoal::world {
namespace {

struct Search {
    ir::TableId table;
    ir::GridId need;
    Vec centre;
    std::size_t count;
    std::int64_t skip;
};

// Calls visit(slot) for at least the agents within reach, and says how many that was.
template <class Visit>
std::size_t visit_around(Worker& worker, const Search& search, double reach, Visit visit) {
    const World& world = *worker.world;
    if (search.table != ir::patch_table) {
        world.indexes.moving(search.need).collect(search.centre, reach, worker.candidates);
        std::for_each_n(worker.candidates.first, worker.candidates.count, visit);
        return worker.candidates.count;
    }
    std::size_t visited = 0;
    const space::Grid& grid = world.lattice.grid();
    grid.for_each_stretch(grid.box_around<2>(search.centre, reach), [&](std::size_t row, int first, int end) {
        for (int column = first; column < end; ++column) visit(row * world.lattice.columns() + column);
        visited += end - first;
    });
    return visited;
}

// Looks twice as far each time, until the last point wanted is within reach.
void widen_until_found(Worker& worker, const Search& search) {
    const World& world = *worker.world;
    const Metric metric = world.topology.metric;
    const bool over_patches = search.table == ir::patch_table;
    const space::Grid& grid = over_patches ? world.lattice.grid() : world.indexes.moving(search.need).grid();
    std::vector<space::Found>& found = worker.found;
    for (double reach = 1 / grid.axis(0).scale;; reach *= 2) {
        found.clear();
        const std::size_t visited = visit_around(worker, search, reach, [&](std::size_t row) {
            const auto slot = static_cast<std::int32_t>(row);
            if (slot == search.skip || world.store.is_dead(search.table, slot)) return;
            const Vec offset = world.topology.offset(search.centre, world.position(search.table, slot));
            found.push_back({space::rank_of(offset, metric), world.store.id(search.table, slot), slot});
        });
        const std::size_t kept = std::min(found.size(), search.count);
        std::partial_sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(kept), found.end());
        found.resize(kept);
        if (visited == world.store.size(search.table) || std::isinf(reach)) return;
        if (kept == search.count && space::reach_of_rank(found.back().rank, metric) <= reach) return;
    }
}

}  // namespace

void services::push_nearest(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    const World& world = *worker.world;
    const auto whole = [&](Word word) {
        const double number = ir::number_of(word);
        const auto most = static_cast<double>(world.store.size(inst.table));
        return number >= 1 ? static_cast<std::size_t>(std::min(number, most)) : 0;
    };
    Search search{inst.table, inst.grid, {}, whole(args[1]), static_cast<std::int64_t>(args[2])};
    for (int a = 0; a < world.topology.dimensions; ++a) search.centre[a] = ir::number_of(args[3 + a]);
    if (search.count == 0) return;

    if (inst.mark.exists() && world.marked_trees.at(inst.mark).is_built()) {
        world.marked_trees.at(inst.mark).nearest(search.centre, search.count, search.skip, worker.found);
    } else if (const space::Tree* tree = world.indexes.tree(inst.table)) {
        tree->nearest(search.centre, search.count, search.skip, worker.found);
    } else {
        widen_until_found(worker, search);
    }
    for (std::size_t i = whole(args[0]); i < worker.found.size(); ++i) {
        const space::Found& found = worker.found[i];
        worker.push(inst.list, {found.index, inst.table.index(), found.rank, found.id});
    }
}

}  // namespace shoal::world
