#include "world/world.hpp"

#include <fmt/format.h>

#include "base/mix.hpp"
#include "base/text.hpp"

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
      threads(thread_count),
      topology(checked.world.topology),
      store(checked, threads, memory_limit,
            [this](int table, auto new_slots) { follow_reorder(table, new_slots); }),
      indexes(checked, store, topology, threads),
      main_worker(*this, checked),
      interrupt_(interrupt) {
    store.board()[store.layout().interrupt] = reinterpret_cast<Word>(&interrupt);
    store.board()[store.layout().main_lists] = reinterpret_cast<Word>(main_worker.lists.data());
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
        input(ir::Input::min + a) = ir::word_of(least);
        input(ir::Input::max + a) = ir::word_of(greatest);
        input(ir::Input::lo + a) = ir::word_of(axis.lo);
        input(ir::Input::hi + a) = ir::word_of(axis.hi);
    }
    if (!about.has_patches) return;
    latest_block = about.where[0];
    store.resize(ir::patch_table, patches, about.where[0]);
    lattice = Lattice(topology);
    store.board()[store.layout().patch_columns] = lattice.columns();
    store.board()[store.layout().patch_rows] = lattice.rows();
    store.board()[store.layout().way_sets] = reinterpret_cast<Word>(lattice.way_sets());
}

void World::poll() const {
    if (interrupt_.load(std::memory_order_relaxed)) throw Interrupted();
}

Vec World::position(int table, std::int64_t slot) const {
    return table == ir::patch_table ? lattice.centre(slot) : store.position(table, slot);
}

std::string World::describe(int table, std::int64_t slot) const {
    if (table == ir::none || table == ir::memory_table || slot == ir::nobody) return "";
    if (table != ir::patch_table)
        return fmt::format("pet {} of {}", store.id(table, slot), program.tables[table].name);
    const Vec centre = lattice.centre(slot);
    return fmt::format("patch ({}, {})", number_text(centre[0]), number_text(centre[1]));
}

void World::bury_the_dead() {
    for (int table = ir::first_breed; table < std::ssize(program.tables); ++table) store.bury(table);
}

void World::follow_reorder(int table, std::span<const std::int32_t> new_slots) {
    // A register or list that is no longer in use may hold a slot that is long gone.
    const auto new_slot = [&](Word old) { return old < new_slots.size() ? new_slots[old] : ir::nobody; };
    for (ir::Reg held{0}; held.index < std::ssize(program.regs); ++held.index) {
        if (program.info(held).held && program.info(held).table == table) reg(held) = new_slot(reg(held));
    }
    for (int index = 0; index < std::ssize(program.list_is_held); ++index) {
        if (!program.list_is_held[index]) continue;
        List& list = main_worker.list(index);
        std::int64_t kept = 0;
        for (Entry entry : list.entries()) {
            if (entry.table == table) entry.slot = static_cast<std::int32_t>(new_slot(entry.slot));
            if (entry.slot != ir::nobody) list.first[kept++] = entry;
        }
        list.size = kept;
    }
}

void World::draw_turns(const ir::Inst& ask, Word key, std::vector<Turn>& turns) const {
    std::size_t count = 0;
    for (const ir::Inst& part : ask.body) {
        const std::size_t size = store.size(part.table);
        std::vector<std::uint32_t> id_order;
        if (!store.is_in_id_order(part.table)) store.find_id_order(part.table, id_order);
        const std::uint8_t* marks = part.field == ir::none ? nullptr : store.column<std::uint8_t>(part.field);
        turns.resize(count + size);
        Turn* out = turns.data();
        const std::int32_t table = part.table;
        if (id_order.empty() && marks == nullptr) {
            for (std::int32_t slot = 0; slot < static_cast<std::int32_t>(size); ++slot)
                out[count++] = {slot, table};
            continue;
        }
        for (std::size_t i = 0; i < size; ++i) {
            const auto slot = static_cast<std::int32_t>(id_order.empty() ? i : id_order[i]);
            out[count] = {slot, table};
            count += marks != nullptr ? marks[slot] : 1;
        }
    }
    turns.resize(count);
    if (ask.mode == ir::Mode::in_turn) return shoal::shuffle(std::span(turns), key);
    const auto rank = [&](const Turn& turn) {
        return std::pair(turn.table == ir::patch_table, store.id(turn.table, turn.slot));
    };
    if (!std::ranges::is_sorted(turns, {}, rank)) std::ranges::sort(turns, {}, rank);
}

std::int64_t World::add_pet(const ir::Inst& spawn, std::int64_t id, const Word* values) {
    const std::int64_t slot = store.add_pet(spawn.table, id, spawn.where);
    for (const int field : spawn.ids) store.store(field, slot, *values++);
    indexes.on_birth(spawn.table, slot);
    return slot;
}

std::uint64_t World::digest() const {
    std::uint64_t whole = mix(0, store.next_id());
    for (int table = 0; table < std::ssize(program.tables); ++table) {
        std::uint64_t sum = 0;
        for (std::int64_t slot = 0; slot < static_cast<std::int64_t>(store.size(table)); ++slot) {
            std::uint64_t hash = mix(table, store.id(table, slot));
            for (const int field : program.tables[table].fields) {
                const ir::Field& about = program.fields[field];
                if (about.scratch) continue;
                const auto value =
                    static_cast<std::int64_t>(store.is_written(field) ? store.load(field, slot) : 0);
                const bool refers = about.target != ir::none && value != ir::nobody;
                hash = mix(hash, refers ? store.id(about.target, value) : value);
            }
            sum += hash;
        }
        whole = mix(whole, sum);
    }
    return whole;
}

}  // namespace shoal::world
