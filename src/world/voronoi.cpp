#include "world/voronoi.hpp"

#include "space/voronoi.hpp"
#include "space/voronoi_cell.hpp"
#include "world/services.hpp"

namespace shoal::world {

class VoronoiSites {
public:
    space::Voronoi diagram;
    std::uint64_t version = 0;  // of a breed, when the diagram was made

    // Of a list: its pets in order of table and slot, each with its id for a tie-break.
    std::vector<abi::ListEntry> pets;
    space::PointColumns positions{{}, 2};
    int searches = 0;
};

namespace {

// These are used again, so that a search allocates nothing.
thread_local space::VoronoiCell own_cell;
thread_local std::vector<std::int32_t> found_sites;

auto place_of_pet(const abi::ListEntry& pet) {
    return std::pair(pet.table, pet.slot);
}

abi::ListEntry entry_for(const World& world, ir::TableId breed, std::int32_t slot) {
    return {slot, breed.index(), 0, world.store.id(breed, slot)};
}

// An asker that has moved has left its own site behind, and only that site's neighbours can take its place.
void search(const Topology& topology, const space::Voronoi& diagram, const space::Points& sites,
            const Vec& centre, std::int64_t own) {
    if (own == ir::nobody || sites.at(own) == centre) return diagram.neighbors(centre, own, found_sites);
    std::vector<std::int32_t> candidates;
    diagram.neighbors(sites.at(own), own, candidates);
    diagram.neighbors(centre, ir::nobody, found_sites);
    for (const std::int32_t site : found_sites) {
        if (site != own) candidates.push_back(site);
    }
    std::ranges::sort(candidates);
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    own_cell.start(topology, centre);
    for (const std::int32_t site : candidates) own_cell.add(sites.at(site), site);
    own_cell.neighbors(found_sites);
}

template <class EntryOf>
void push_found(Worker& worker, ir::ListId list, const EntryOf& entry_of) {
    for (const std::int32_t site : found_sites) worker.push(list, entry_of(site));
    std::ranges::sort(worker.entries(list), {}, &abi::ListEntry::tie);
}

}  // namespace

void ready_voronoi(World& world, ir::TableId breed) {
    std::shared_ptr<VoronoiSites>& sites = world.voronoi_sites[breed];
    if (!sites) sites = std::make_shared<VoronoiSites>();
    if (sites->version == world.store.version(breed)) return;
    sites->diagram.build(world.topology, world.store.points(breed), nullptr, world.threads);
    sites->version = world.store.version(breed);
}

void services::push_voronoi(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    World& world = *worker.world;
    if (!inst.snapshot) ready_voronoi(world, inst.table);
    search(world.topology, world.voronoi_sites.at(inst.table)->diagram, world.store.points(inst.table),
           vector_at(args + 1, 2), static_cast<std::int64_t>(args[0]));
    push_found(worker, inst.list, [&](std::int32_t slot) { return entry_for(world, inst.table, slot); });
}

void services::make_sites(Worker& worker, const ir::Inst& inst, const Word* /*args*/, Word* /*results*/) {
    const World& world = *worker.world;
    std::shared_ptr<VoronoiSites>& sites = worker.sites(inst.list);
    if (!sites) sites = std::make_shared<VoronoiSites>();
    sites->searches = 0;
    sites->pets.clear();
    for (const abi::ListEntry& pet : worker.entries(inst.list))
        sites->pets.push_back(entry_for(world, ir::TableId(pet.table), pet.slot));
    std::ranges::sort(sites->pets, {}, place_of_pet);

    std::vector<Vec> positions;
    positions.reserve(sites->pets.size());
    for (const abi::ListEntry& pet : sites->pets)
        positions.push_back(world.position(ir::TableId(pet.table), pet.slot));
    sites->positions = space::PointColumns(positions, 2);
}

// One cell is found sooner than all, so the diagram is made only for a second search.
void services::push_from_sites(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    const Topology& topology = worker.world->topology;
    VoronoiSites& sites = *worker.sites(inst.among);
    const space::Points points = sites.positions.points();
    const Vec centre = vector_at(args + 2, 2);
    const std::pair asker(static_cast<std::int32_t>(args[0]), static_cast<std::int32_t>(args[1]));
    const auto same = std::ranges::equal_range(sites.pets, asker, {}, place_of_pet);
    const std::int64_t own = same.empty() ? ir::nobody : same.begin() - sites.pets.begin();

    if (sites.searches == 0) {
        own_cell.start(topology, centre);
        for (std::int32_t site = 0; std::cmp_less(site, points.size); ++site) {
            if (site != own) own_cell.add(points.at(site), site);
        }
        own_cell.neighbors(found_sites);
    } else {
        Threads this_thread(1);
        if (sites.searches == 1) sites.diagram.build(topology, points, nullptr, this_thread);
        search(topology, sites.diagram, points, centre, own);
    }
    sites.searches = std::min(sites.searches + 1, 2);
    push_found(worker, inst.list, [&](std::int32_t site) { return sites.pets[site]; });
}

void services::keep_voronoi(Worker& worker, const ir::Inst& inst, const Word* args, Word* results) {
    const World& world = *worker.world;
    const std::span<abi::ListEntry> pets = worker.entries(inst.list);
    own_cell.start(world.topology, vector_at(args, 2));
    for (std::int32_t site = 0; site < std::ssize(pets); ++site)
        own_cell.add(world.position(ir::TableId(pets[site].table), pets[site].slot), site);
    results[0] = ir::word_of(own_cell.reach());
    own_cell.neighbors(found_sites);

    // In ascending order, each is read before its place is written.
    std::ranges::sort(found_sites);
    worker.list(inst.list).size = worker.list(inst.list).hashed = 0;
    push_found(worker, inst.list, [&](std::int32_t site) {
        return entry_for(world, ir::TableId(pets[site].table), pets[site].slot);
    });
}

}  // namespace shoal::world
