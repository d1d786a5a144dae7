// One agent, in words.
#include "sim/columns.hpp"
#include "sim/state.hpp"
#include "world/zones.hpp"

namespace shoal {
namespace {

// A long list is cut short, since this is for people to read.
std::string list_text(const world::World& world, const ir::Field& field, const abi::Items& list) {
    const ir::Items& items = field.items;
    const bool is_grid = items.sizes.size() > 1;
    const auto columns = static_cast<std::int64_t>(is_grid ? world.array_size(items.sizes[1]) : list.size);
    std::string text = is_grid ? "[[" : "[";
    for (std::int64_t n = 0; n < std::min<std::int64_t>(list.size, ir::most_items_shown + 1); ++n) {
        if (n > 0) text += n % columns == 0 ? "], [" : ", ";
        const std::span words(list.first + n * items.width, items.width);
        text += n == ir::most_items_shown ? "…" : world.describe(items.type, items.target, words);
    }
    return text + (is_grid ? "]]" : "]");
}

ParamValue value_of(const world::World& world, ir::FieldId field, std::int64_t slot) {
    const ir::Field& about = world.program[field];
    if (about.items.exist()) return list_text(world, about, world.store.items(field, slot));
    const ir::Word word = world.store.load(field, slot);
    if (about.type == ir::Type::boolean) return word != 0;
    if (about.type == ir::Type::number) return ir::number_of(word);
    return world.describe(about.type, about.target, {&word, 1});
}

// The heading of a pet's velocity, if that has a part in the x-y plane.
std::optional<double> course_of(const world::World& world, ir::FieldId velocity, std::int64_t slot) {
    if (!velocity.exists()) return std::nullopt;
    const double east = world.store.column<double>(velocity)[slot];
    const double north = world.store.column<double>(velocity.plus(1))[slot];
    if (east == 0 && north == 0) return std::nullopt;
    return heading_in(world.program.world, {east, north, 0});
}

// Headings start as 0, which a bouncing edge mirrors to 180 unasked.
bool is_never_turned(const world::World& world, ir::TableId table) {
    const bool bounces = world.topology.axes[0].edge == Edge::bounce;
    const std::span headings(world.store.column<double>(world.program[table].heading),
                             world.store.size(table));
    return std::ranges::all_of(headings,
                               [&](double heading) { return heading == 0 || (bounces && heading == 180); });
}

std::vector<PetLink> links_of(const world::World& world, const world::LinkEnd& pet) {
    std::vector<PetLink> found;
    for (const ir::TableId table : world.program.link_breeds) {
        const ir::Table& links = world.program[table];
        for (std::int64_t link = 0; std::cmp_less(link, world.store.size(table)); ++link) {
            const world::LinkEnds ends = world::ends_of(world.store, links.link, link);
            if (ends[0] != pet && ends[1] != pet) continue;
            const world::LinkEnd& other = ends[ends[0] == pet ? 1 : 0];
            const PetLink::Way way = ends[0] == pet ? PetLink::Way::out : PetLink::Way::in;
            found.push_back({links.name, world.store.id(table, link), world.store.id(other.breed, other.slot),
                             links.link.is_directed ? way : PetLink::Way::undirected});
        }
    }
    return found;
}

// A row of a table.
struct Row {
    ir::TableId table;
    std::int64_t slot = 0;
};

std::optional<Row> row_with_id(const world::World& world, const std::vector<ir::TableId>& tables,
                               std::int64_t id) {
    for (const ir::TableId table : tables) {
        const std::span ids(world.store.column<std::int64_t>(world.program[table].id),
                            world.store.size(table));
        const auto found = std::ranges::find(ids, id);
        if (found != ids.end()) return Row{table, found - ids.begin()};
    }
    return std::nullopt;
}

std::optional<Row> patch_row_at(const world::World& world, const Vec& point) {
    if (!world.program.world.has_patches) return std::nullopt;
    const Vec first = world.lattice.centre(0);
    const Vec last = world.lattice.centre(world.lattice.columns() * world.lattice.rows() - 1);
    const auto is_within = [&](int a) { return point[a] >= first[a] - 0.5 && point[a] <= last[a] + 0.5; };
    if (!is_within(0) || !is_within(1)) return std::nullopt;
    return Row{ir::patch_table, world.lattice.patch_under(point)};
}

std::optional<Row> row_of(const world::World& world, const Subject& subject) {
    if (subject.kind == Subject::Kind::pet) return row_with_id(world, world.program.breeds, subject.id);
    if (subject.kind == Subject::Kind::link) return row_with_id(world, world.program.link_breeds, subject.id);
    const std::optional<Row> patch = patch_row_at(world, subject.point);
    if (!patch || subject.kind == Subject::Kind::patch) return patch;
    for (const ir::TableId zones : world.program.zone_breeds) {
        if (world.program[zones].name == subject.breed)
            return Row{zones, world::zone_over(world, zones, patch->slot)};
    }
    return std::nullopt;
}

Inspection::Relative relative_at(const world::World& world, const Row& row) {
    const ir::Table& table = world.program[row.table];
    const std::int64_t id = world.store.id(row.table, row.slot);
    if (table.is_breed()) return {table.name, id, {.id = id}};
    const Vec point = world.position(row.table, row.slot);
    if (table.is_zones()) return {table.name, id, {Subject::Kind::zone, id, point, table.name}};
    return {table.name, id, {Subject::Kind::patch, id, point}};
}

void add_fields(const world::World& world, const Row& row, Pet& agent) {
    const ir::Table& table = world.program[row.table];
    const std::optional<double> course = course_of(world, table.velocity, row.slot);

    for (const ir::FieldId field : table.fields) {
        const ir::Field& about = world.program[field];
        if (about.scratch || field == table.id || end_held_by(table, field)) continue;
        ParamValue value = value_of(world, field, row.slot);
        // A breed that steers by velocity alone leaves this field idle. One that turns has a use for it.
        if (field == table.heading && course && is_never_turned(world, row.table)) value = *course;
        agent.fields.emplace_back(about.name, std::move(value));
    }
}

void add_ends(const world::World& world, const Row& link, Inspection& found) {
    const world::LinkEnds ends = world::ends_of(world.store, world.program[link.table].link, link.slot);
    for (const world::LinkEnd& end : ends) found.related.push_back(relative_at(world, {end.breed, end.slot}));
    const Vec from = world.position(ends[0].breed, ends[0].slot);
    const Vec way = world.topology.offset(from, world.position(ends[1].breed, ends[1].slot));
    Vec to{};
    for (int a = 0; a < 3; ++a) {
        to[a] = from[a] + way[a];
        found.agent.position[a] = from[a] + way[a] / 2;
    }
    found.extent = {from, to};
    const Metric metric = world.topology.metric;
    found.agent.fields.emplace_back("link-length", space::reach_of_rank(space::rank_of(way, metric), metric));
}

void add_pets_on(const world::World& world, std::int64_t patch, Inspection& found) {
    std::map<std::int64_t, Row> lowest_ids;
    for (const ir::TableId breed : world.program.breeds) {
        for (std::int64_t slot = 0; std::cmp_less(slot, world.store.size(breed)); ++slot) {
            if (world.lattice.patch_under(world.position(breed, slot)) != patch) continue;
            lowest_ids[world.store.id(breed, slot)] = {breed, slot};
            if (lowest_ids.size() > Inspection::most_pets_listed)
                lowest_ids.erase(std::prev(lowest_ids.end()));
        }
    }
    for (const auto& [id, pet] : lowest_ids) found.related.push_back(relative_at(world, pet));
}

// The patch and the zones at the agent's position, but for itself.
void add_surroundings(const world::World& world, const Row& row, Inspection& found) {
    const std::optional<Row> patch = patch_row_at(world, found.agent.position);
    if (!patch) return;
    if (row.table != ir::patch_table) found.related.push_back(relative_at(world, *patch));
    for (const ir::TableId zones : world.program.zone_breeds) {
        if (zones != row.table)
            found.related.push_back(relative_at(world, {zones, world::zone_over(world, zones, patch->slot)}));
    }
}

// `corner` is the centre of its lowest patch.
std::array<Vec, 2> square_around(const Vec& centre, const Vec& corner) {
    return {Vec{corner[0] - 0.5, corner[1] - 0.5, 0},
            Vec{2 * centre[0] - corner[0] + 0.5, 2 * centre[1] - corner[1] + 0.5, 0}};
}

Inspection inspection_of(const world::World& world, const Row& row) {
    const ir::Table& table = world.program[row.table];
    Inspection found{.agent = {world.store.id(row.table, row.slot), table.name}};
    Vec& position = found.agent.position;
    if (!table.is_links()) position = world.position(row.table, row.slot);
    if (table.is_breed()) {
        found.agent.links = links_of(world, {row.table, static_cast<std::int32_t>(row.slot)});
    } else if (table.is_patches()) {
        found.extent = square_around(position, position);
        found.agent.fields = {{"px", position[0]}, {"py", position[1]}};
    } else if (table.is_zones()) {
        const auto corner = [&](int a) {
            return world.store.column<double>(table.zone.corner.plus(a))[row.slot];
        };
        found.extent = square_around(position, {corner(0), corner(1), 0});
    }
    add_fields(world, row, found.agent);
    if (table.is_links()) {
        add_ends(world, row, found);
    } else {
        add_surroundings(world, row, found);
    }
    if (table.is_patches()) add_pets_on(world, row.slot, found);
    return found;
}

}  // namespace

std::optional<Inspection> Simulation::inspect(const Subject& subject) {
    state_->settle();
    const std::optional<Row> row = row_of(state_->world, subject);
    return row ? std::optional(inspection_of(state_->world, *row)) : std::nullopt;
}

std::optional<Pet> Simulation::pet(std::int64_t id) {
    std::optional<Inspection> found = inspect({.id = id});
    return found ? std::optional(std::move(found->agent)) : std::nullopt;
}

}  // namespace shoal
