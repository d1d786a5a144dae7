// One pet, in words.
#include <cmath>
#include <numbers>

#include "sim/state.hpp"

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
    const double angle = world.program.world.compass ? std::atan2(east, north) : std::atan2(north, east);
    return std::fmod(angle * 180 / std::numbers::pi + 360, 360);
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

}  // namespace

std::optional<Pet> Simulation::pet(std::int64_t id) {
    state_->settle();
    const world::World& world = state_->world;
    for (const ir::TableId table : world.program.breeds) {
        const ir::Table& breed = world.program[table];
        const std::span ids(world.store.column<std::int64_t>(breed.id), world.store.size(table));
        const std::int64_t slot = std::ranges::find(ids, id) - ids.begin();
        if (slot == std::ssize(ids)) continue;
        Pet found{id, breed.name, world.position(table, slot)};
        const std::optional<double> course = course_of(world, breed.velocity, slot);
        for (const ir::FieldId field : breed.fields) {
            const ir::Field& about = world.program[field];
            if (about.scratch || field == breed.id) continue;
            ParamValue value = value_of(world, field, slot);
            // A breed that steers by velocity alone leaves this field idle. One that turns has a use for it.
            if (field == breed.heading && course && is_never_turned(world, table)) value = *course;
            found.fields.emplace_back(about.name, std::move(value));
        }
        found.links = links_of(world, {table, static_cast<std::int32_t>(slot)});
        return found;
    }
    return std::nullopt;
}

}  // namespace shoal
