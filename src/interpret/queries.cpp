#include "interpret/queries.hpp"
#include "space/voronoi_cell.hpp"

namespace shoal::interpret {
namespace {

// In ascending order.
std::vector<std::int64_t> cells_near(const space::Grid& grid, const Vec& centre, double reach) {
    const space::CellBox box =
        grid.dimensions() == 2 ? grid.box_around<2>(centre, reach) : grid.box_around<3>(centre, reach);
    std::vector<std::int64_t> cells;
    grid.for_each_stretch(box, [&](std::size_t row, int first, int end) {
        for (int column = first; column < end; ++column) cells.push_back(row * grid.axis(0).cells + column);
    });
    return cells;
}

bool is_farther(const space::Found& a, const space::Found& b) {
    return b < a;
}

}  // namespace

CellLists::CellLists(const world::World& world, ir::TableId table, const space::Grid& grid)
    : world_(world), table_(table), grid_(grid), pets_in_cell_(grid.cells()) {
    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(table)); ++slot) update(slot);
}

void CellLists::update(std::int64_t slot) {
    const Vec position = world_.position(table_, slot);
    std::size_t cell = 0;
    for (int a = grid_.dimensions() - 1; a >= 0; --a)
        cell = cell * grid_.axis(a).cells + grid_.cell_along(a, position[a]);

    if (slot == std::ssize(cell_of_pet_)) {
        cell_of_pet_.push_back(cell);
    } else {
        std::vector<std::int64_t>& left = pets_in_cell_[std::exchange(cell_of_pet_[slot], cell)];
        left.erase(std::ranges::lower_bound(left, slot));
    }
    std::vector<std::int64_t>& entered = pets_in_cell_[cell];
    entered.insert(std::ranges::lower_bound(entered, slot), slot);
}

std::vector<std::int64_t> CellLists::near(const Vec& centre, double reach) const {
    std::vector<std::int64_t> pets;
    for (const std::int64_t cell : cells_near(grid_, centre, reach))
        pets.insert(pets.end(), pets_in_cell_[cell].begin(), pets_in_cell_[cell].end());
    return pets;
}

std::vector<std::int64_t> patches_near(const world::World& world, const Vec& centre, double reach) {
    std::vector<std::int64_t> patches;
    const std::vector<std::int64_t> columns = world.lattice.lines_near(0, centre[0], reach);
    for (const std::int64_t row : world.lattice.lines_near(1, centre[1], reach)) {
        for (const std::int64_t column : columns) patches.push_back(row * world.lattice.columns() + column);
    }
    return patches;
}

void Matches::clear() {
    found_.clear();
    handles_.clear();
}

// Births can add to those with some id, but to no other matches.
std::size_t Matches::find(const world::World& world, ir::FieldId field, ir::Word key) {
    const ir::Field& about = world.program[field];
    const bool is_id = field == world.program[about.table].id;
    const auto [entry, is_new] = handles_.try_emplace({field, key}, found_.size());
    if (is_new) found_.emplace_back();
    std::vector<std::int64_t>& slots = found_[entry->second];
    if (!is_new && (!is_id || !slots.empty())) return entry->second;

    const auto matches = [&](ir::Word value) {
        if (is_id) return static_cast<double>(value) == ir::number_of(key);
        return about.type == ir::Type::number ? ir::number_of(value) == ir::number_of(key) : value == key;
    };
    for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(about.table)); ++slot) {
        if (matches(world.store.load(field, slot))) slots.push_back(slot);
    }
    return entry->second;
}

const std::vector<LinkLists::Entry>& LinkLists::of(world::World& world, ir::AdjacencyId adjacency,
                                                   std::int64_t pet) {
    const ir::Adjacency& about = world.program[adjacency];
    Lists& lists = lists_[adjacency];
    lists.pets.resize(world.store.size(about.owner));
    for (std::int64_t& link = lists.links_seen; std::cmp_less(link, world.store.size(about.links)); ++link) {
        const world::LinkEnds ends = world.network(about.links).ends(link);
        const auto add_at = [&](const world::LinkEnd& own, const world::LinkEnd& other) {
            if (own.breed == about.owner && other.breed == about.other)
                lists.pets[own.slot].entries.push_back({link, other.slot});
        };
        if (world.store.is_dead(about.links, link)) continue;
        if (about.way != ir::Adjacency::Way::in) add_at(ends[0], ends[1]);
        if (about.way != ir::Adjacency::Way::out) add_at(ends[1], ends[0]);
    }
    OfPet& own = lists.pets.at(pet);
    if (std::exchange(own.deaths, world.store.deaths(about.links)) != world.store.deaths(about.links))
        std::erase_if(own.entries,
                      [&](const Entry& entry) { return world.store.is_dead(about.links, entry.link); });
    return own.entries;
}

std::vector<std::int32_t> voronoi_neighbors(const world::World& world, ir::TableId breed, const Vec& centre,
                                            std::int64_t asker) {
    space::VoronoiCell cell;
    cell.start(world.topology, centre);
    for (std::int32_t slot = 0; std::cmp_less(slot, world.store.size(breed)); ++slot) {
        if (slot != asker && !world.store.is_dead(breed, slot)) cell.add(world.position(breed, slot), slot);
    }
    std::vector<std::int32_t> found;
    cell.neighbors(found);
    std::ranges::sort(found);
    return found;
}

ByDistance::ByDistance(const world::World& world, ir::TableId table, const Vec& centre) {
    for (std::int32_t slot = 0; std::cmp_less(slot, world.store.size(table)); ++slot) {
        if (world.store.is_dead(table, slot)) continue;
        const Vec offset = world.topology.offset(centre, world.position(table, slot));
        heap_.push_back({space::rank_of(offset, world.topology.metric), world.store.id(table, slot), slot});
    }
    std::ranges::make_heap(heap_, is_farther);
}

std::int64_t ByDistance::next() {
    if (heap_.empty()) return ir::nobody;
    std::ranges::pop_heap(heap_, is_farther);
    const std::int64_t slot = heap_.back().index;
    heap_.pop_back();
    return slot;
}

}  // namespace shoal::interpret
