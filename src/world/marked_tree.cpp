#include "world/marked_tree.hpp"

#include "world/world.hpp"

namespace shoal::world {

void MarkedTree::build(World& world, ir::FieldId mark, std::size_t askers) {
    const ir::TableId table = world.program[mark].table;
    const std::span marks(world.store.column<std::uint8_t>(mark), world.store.size(table));
    const std::size_t marked = marks.size() - std::ranges::count(marks, 0);
    const std::size_t patches_for_each = marks.size() / std::max<std::size_t>(marked, 1);
    is_built_ = table != ir::patch_table || askers * patches_for_each >= marked;
    if (!is_built_) return;

    slots_.clear();
    std::vector<Vec> positions;
    std::vector<std::int64_t> ids;
    for (std::int32_t slot = 0; slot < std::ssize(marks); ++slot) {
        if (marks[slot] == 0) continue;
        slots_.push_back(slot);
        positions.push_back(world.position(table, slot));
        ids.push_back(world.store.id(table, slot));
    }
    const space::PointColumns columns(positions, world.topology.dimensions);
    space::Points points = columns.points();
    points.ids = ids.data();
    tree_.build(world.topology, points, world.threads);
}

void MarkedTree::nearest(const Vec& centre, std::size_t count, std::int64_t skip,
                         std::vector<space::Found>& found) const {
    const auto skipped = std::ranges::lower_bound(slots_, skip);
    const bool is_marked = skipped != slots_.end() && *skipped == skip;
    tree_.nearest(centre, count, is_marked ? skipped - slots_.begin() : -1, found);
    for (space::Found& point : found) point.index = slots_[point.index];
}

}  // namespace shoal::world
