#include "world/world.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/mix.hpp"
#include "base/text.hpp"
#include "world/zones.hpp"

namespace shoal::world {
namespace {

void check_bounds(const ir::World& about, int axis, double least, double greatest) {
    const auto refuse = [&](const std::string& message) { throw Failure{{about.where[axis], message, ""}}; };
    if (!about.has_patches) {
        if (greatest > 0 && greatest <= 1e150) return;
        refuse(fmt::format("a world's size must be above 0 and at most 1e150, but this is {}",
                           number_text(greatest)));
    }
    const std::string range = fmt::format("{}..{}", number_text(least), number_text(greatest));
    for (const double end : {least, greatest}) {
        if (end != std::floor(end) || !(std::abs(end) <= 1e15)) {
            refuse("a patch world's bounds must be whole numbers up to 1e15, but these are " + range);
        }
    }
    if (least > greatest) refuse(range + " holds no patches: the lower bound comes first");
}

}  // namespace

World::World(const ir::Program& checked, int thread_count, std::size_t memory_limit,
             const std::atomic<bool>& interrupt)
    : program(checked),
      dynamic_tables(checked.dynamic_tables()),
      threads(thread_count),
      topology(checked.world.topology),
      store(checked, threads, memory_limit,
            [this](ir::TableId table, auto new_slots) { on_reorder(table, new_slots); }),
      heap(checked, store),
      grids(checked, store, topology),
      indexes(checked, store, topology, threads),
      turns(checked, store, threads),
      main_worker(*this, checked),
      interrupt_(interrupt),
      trackers_(checked.tables.size()),
      networks_(checked.tables.size()) {
    store.environment()[store.layout().interrupt()] = abi::word_for(&interrupt);
    store.environment()[store.layout().top_level_lists()] = abi::word_for(main_worker.lists.headers());
    store.environment()[store.layout().top_level_items()] = abi::word_for(main_worker.item_lists.data());
    for (const ir::TableId breed : dynamic_tables)
        trackers_[breed] = std::make_unique<Tracker>(store, breed, topology, threads);
    for (const ir::TableId links : program.link_breeds)
        networks_[links] = std::make_unique<Network>(program, store, links, threads);
    for (const ir::Reg id : program.regs.ids()) {
        if (program[id].top_level && program[id].table.exists()) top_level_agents_.push_back(id);
    }
    store.resize(ir::memory_table, 1, {});
}

void World::set_bounds(const Vec& lows, const Vec& highs) {
    const ir::World& about = program.world;
    double patches = 1;
    for (int a = 0; a < topology.dimensions; ++a) {
        const double least = lows[a];
        const double greatest = highs[a];
        Axis& axis = topology.axes[a];
        if (!about.bounds_given) {
            check_bounds(about, a, least, greatest);
            const double margin = about.has_patches && axis.edge == Edge::wrap ? 0.5 : 0;
            axis.lo = least - margin;
            axis.hi = greatest + margin;
        }
        patches *= greatest - least + 1;
        input(ir::Input::min.plus(a)) = ir::word_of(least);
        input(ir::Input::max.plus(a)) = ir::word_of(greatest);
        input(ir::Input::lo.plus(a)) = ir::word_of(axis.lo);
        input(ir::Input::hi.plus(a)) = ir::word_of(axis.hi);
    }
    if (!wall_shapes.fit_to(topology)) {
        throw Failure{
            {about.where[0],
             fmt::format("a wall goes round this world more than {} times", space::WallShapes::most_laps),
             "make the wall shorter, or the world larger"}};
    }
    if (!about.has_patches) return;
    latest_block = about.where[0];
    store.resize(ir::patch_table, patches, about.where[0]);
    lattice = Lattice(topology);
    store.environment()[store.layout().patches_along(0)] = lattice.columns();
    store.environment()[store.layout().patches_along(1)] = lattice.rows();
    store.environment()[store.layout().row_reciprocal()] = (Word{1} << 63) / lattice.columns() + 1;
    store.environment()[store.layout().neighborhoods()] = abi::word_for(lattice.neighborhoods());
    for (const ir::TableId zones : program.zone_breeds) make_zones(*this, zones);
}

void World::set_array_size(ir::SizeId size, double value) {
    if (const auto fault = ir::array_size_fault(value)) throw Failure{{program.array_sizes[size], *fault}};
    input(program.input_for(size)) = static_cast<Word>(value);
}

void World::poll() const {
    if (interrupt_.load(std::memory_order_relaxed)) throw Interrupted();
}

void World::kill(ir::TableId table, std::int64_t slot) {
    if (store.is_dead(table, slot)) return;
    store.kill(table, slot);
    tracker(table).on_death(slot);
    if (networks_[table]) network(table).on_death(slot);
}

Vec World::position(ir::TableId table, std::int64_t slot) const {
    if (const ir::FieldId centre = program[table].zone.centre; centre.exists())
        return {store.column<double>(centre)[slot], store.column<double>(centre.plus(1))[slot], 0};
    return program[table].is_mobile() ? store.position(table, slot) : lattice.centre(slot);
}

std::string World::describe(ir::TableId table, std::int64_t slot) const {
    if (!table.exists() || table == ir::memory_table || slot == ir::nobody) return "";
    if (program[table].is_breed())
        return fmt::format("pet {} of {}", store.id(table, slot), program[table].name);
    if (program[table].is_links())
        return fmt::format("link {} of {}", store.id(table, slot), program[table].name);
    if (const ir::FieldId place = program[table].zone.place; place.exists()) {
        return fmt::format("zone ({}, {}) of {}", number_text(store.column<double>(place)[slot]),
                           number_text(store.column<double>(place.plus(1))[slot]), program[table].name);
    }
    const Vec centre = lattice.centre(slot);
    return fmt::format("patch ({}, {})", number_text(centre[0]), number_text(centre[1]));
}

std::string World::describe(ir::Type type, ir::TableId target, std::span<const Word> words) const {
    if (type == ir::Type::boolean) return words.front() != 0 ? "true" : "false";
    if (type == ir::Type::byte) return program.enum_values[words.front()];
    const auto slot = static_cast<std::int64_t>(words.front());
    if (type != ir::Type::number) return slot == ir::nobody ? "nobody" : describe(target, slot);

    std::vector<std::string> parts;
    for (const Word word : words)
        parts.push_back(std::isnan(ir::number_of(word)) ? "missing" : number_text(ir::number_of(word)));
    return parts.size() == 1 ? parts.front() : fmt::format("vec({})", fmt::join(parts, ", "));
}

void World::on_reorder(ir::TableId table, std::span<const std::int32_t> new_slots) {
    update_top_level_references(table, new_slots);
    for (const ir::TableId links : program.link_breeds) network(links).on_reorder(table, new_slots);
}

void World::update_top_level_references(ir::TableId table, std::span<const std::int32_t> new_slots) {
    // A register or list that is no longer in use may hold a slot that is long gone.
    const auto new_slot = [&](Word old) { return old < new_slots.size() ? new_slots[old] : ir::nobody; };
    for (const ir::Reg agent : top_level_agents_) {
        if (program[agent].table == table) reg(agent) = new_slot(reg(agent));
    }
    for (const ir::ListId id : program.lists.ids()) {
        if (!program[id].top_level) continue;
        if (program[id].items.target == table) {
            const abi::Items& list = main_worker.items(id);
            for (Word& slot : std::span(list.first, list.size)) slot = new_slot(slot);
        }
        // The dead keep their entries, so that a random pick does not depend on when they were removed.
        for (abi::ListEntry& entry : main_worker.entries(id)) {
            if (entry.table == table.index()) entry.slot = static_cast<std::int32_t>(new_slot(entry.slot));
        }
    }
}

// A reference counts as its agent's id, since slots depend on how the run was carried out.
std::uint64_t World::hash_of(std::uint64_t hash, ir::FieldId field, std::int64_t slot) const {
    const auto add = [&](Word word, ir::TableId target) {
        const auto value = static_cast<std::int64_t>(word);
        hash = mix(hash, target.exists() && value != ir::nobody ? store.id(target, value) : value);
    };
    const ir::Field& about = program[field];
    if (!about.items.exist()) {
        add(store.is_written(field) ? store.load(field, slot) : 0, about.target);
        return hash;
    }
    const abi::Items list = store.items(field, slot);
    add(list.size, {});
    for (const Word word : std::span(list.first, list.size * about.items.width))
        add(word, about.items.target);
    return hash;
}

std::uint64_t World::digest() const {
    std::uint64_t whole = mix(0, store.next_id());
    if (!program.link_breeds.empty()) whole = mix(whole, store.next_link_id());
    // A view or a plot that looks for walls gives the patches that field, and must not change the digest.
    const std::span walls(wall_patches(), program.world.wall.exists() ? store.size(ir::patch_table) : 0);
    const ir::FieldId skipped =
        std::ranges::count(walls, 0) == std::ssize(walls) ? program.world.wall : ir::FieldId();
    for (const ir::TableId table : program.tables.ids()) {
        std::uint64_t sum = 0;
        for (std::int64_t slot = 0; slot < static_cast<std::int64_t>(store.size(table)); ++slot) {
            std::uint64_t hash = mix(table.index(), store.id(table, slot));
            for (const ir::FieldId field : program[table].fields) {
                if (!program[field].scratch && field != skipped) hash = hash_of(hash, field, slot);
            }
            sum += hash;
        }
        whole = mix(whole, sum);
    }
    return whole;
}

}  // namespace shoal::world
