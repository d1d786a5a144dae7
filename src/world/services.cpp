#include "world/services.hpp"

#include <fmt/format.h>

#include "base/appearance.hpp"
#include "base/mix.hpp"
#include "base/text.hpp"
#include "space/clusters.hpp"

namespace shoal::world::services {
namespace {

using ir::Inst;
using ir::number_of;
using ir::word_of;

std::int64_t integer(Word word) {
    return static_cast<std::int64_t>(word);
}

void cut_to(abi::List& list, std::int64_t size) {
    list.size = size;
    list.hashed = 0;
}

// How many of a list's entries to keep, when that many are wanted.
std::int64_t share_of(const abi::List& list, Word wanted) {
    const double count = number_of(wanted);
    return count >= 1 ? static_cast<std::int64_t>(std::min(count, static_cast<double>(list.size))) : 0;
}

}  // namespace

void offset(Worker& worker, const Inst&, const Word* args, Word* results) {
    const Topology& topology = worker.world->topology;
    const int axes = topology.dimensions;
    put_vector(topology.offset(vector_at(args, axes), vector_at(args + axes, axes)), axes, results);
}

void wrap(Worker& worker, const Inst&, const Word* args, Word* results) {
    const Topology& topology = worker.world->topology;
    put_vector(topology.fold(vector_at(args, topology.dimensions)), topology.dimensions, results);
}

void apply_edges(Worker& worker, const Inst&, const Word* args, Word* results) {
    const int axes = worker.world->topology.dimensions;
    const Placement placed = worker.world->topology.place(vector_at(args, axes));
    put_vector(placed.position, axes, results);
    for (int a = 0; a < axes; ++a) results[axes + a] = placed.mirrored[a] ? 1 : 0;
}

void shade(Worker&, const Inst& inst, const Word* args, Word* results) {
    results[0] = word_of(shoal::shade(inst.palette.index(), number_of(args[0])));
}

void clear(Worker& worker, const Inst& inst, const Word*, Word*) {
    cut_to(worker.list(inst.list), 0);
    worker.items(inst.list).size = 0;
}

void push(Worker& worker, const Inst& inst, const Word* args, Word*) {
    worker.push(inst.list, {static_cast<std::int32_t>(args[0]), inst.table.index(), number_of(args[1]),
                            integer(args[2])});
}

void keep(Worker& worker, const Inst& inst, const Word* args, Word*) {
    abi::List& list = worker.list(inst.list);
    const std::span<abi::ListEntry> entries = worker.entries(inst.list);
    const auto order = [](const abi::ListEntry& entry) { return std::pair(entry.rank, entry.tie); };
    auto end = entries.begin() + share_of(list, args[0]);
    if (end == entries.end()) {
        std::ranges::sort(entries, {}, order);
    } else {
        std::ranges::partial_sort(entries, end, {}, order);
    }
    if (inst.with_ties && end != entries.begin()) {
        const auto is_tied = [last = end[-1].rank](const abi::ListEntry& entry) {
            return entry.rank == last;
        };
        end = std::partition(end, entries.end(), is_tied);
    }
    cut_to(list, end - entries.begin());
}

void make_wheel(Worker& worker, const Inst& inst, const Word*, Word*) {
    worker.wheel(inst.list).fill(worker.entries(inst.list));
}

void spin_wheel(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    const Wheel& wheel = worker.wheel(inst.list);
    const std::optional<Wheel::Member> drawn = wheel.spin(args[0]);
    results[0] = static_cast<Word>(drawn && drawn->table == inst.table.index() ? drawn->slot : ir::nobody);
    results[1] = wheel.is_empty() ? 1 : 0;
}

void reweigh(Worker& worker, const Inst& inst, const Word* args, Word*) {
    worker.wheel(inst.list).reweigh({static_cast<std::int32_t>(args[0]), inst.table.index()},
                                    number_of(args[1]));
}

void shuffle(Worker& worker, const Inst& inst, const Word* args, Word*) {
    abi::List& list = worker.list(inst.list);
    const std::int64_t kept = share_of(list, args[1]);
    shuffle_first(worker.entries(inst.list), kept, args[0]);
    cut_to(list, kept);
}

void list_has(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    const auto slot = static_cast<std::int32_t>(args[0]);
    results[0] = worker.lists.has(worker.list(inst.list), inst.table.index(), slot) ? 1 : 0;
}

void median(Worker& worker, const Inst& inst, const Word*, Word* results) {
    const std::span<abi::ListEntry> entries = worker.entries(inst.list);
    results[0] = word_of(std::numeric_limits<double>::quiet_NaN());
    const auto is_missing = [](const abi::ListEntry& entry) { return std::isnan(entry.rank); };
    if (entries.empty() || std::ranges::any_of(entries, is_missing)) return;
    const auto upper = entries.begin() + std::ssize(entries) / 2;
    std::ranges::nth_element(entries, upper, {}, &abi::ListEntry::rank);
    const auto lower = entries.size() % 2 == 1
                           ? upper
                           : std::ranges::max_element(entries.begin(), upper, {}, &abi::ListEntry::rank);
    // Adding 0 makes -0 into 0. Which of them lands in the middle depends on the C++ library.
    results[0] = word_of(lower->rank == upper->rank ? upper->rank + 0.0 : lower->rank / 2 + upper->rank / 2);
}

void clusters(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    const World& world = *worker.world;
    std::vector<Vec> positions;
    for (const abi::ListEntry& entry : worker.entries(inst.list)) {
        positions.push_back(world.position(ir::TableId(entry.table), entry.slot));
    }
    results[0] =
        word_of(static_cast<double>(space::count_clusters(world.topology, positions, number_of(args[0]))));
}

void moved(Worker& worker, const Inst& inst, const Word* args, Word*) {
    worker.world->tracker(inst.table).on_move(integer(args[0]));
}

void die(Worker& worker, const Inst& inst, const Word* args, Word*) {
    worker.world->kill(inst.table, integer(args[0]));
}

// Generated code calls it only while some rows were already dead as the stage began.
void table_member(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    results[0] = worker.world->tracker(inst.table).graveyard.nth_member(integer(args[0]));
}

void defer_add(Worker& worker, const Inst& inst, const Word* args, Word*) {
    const Deferred addition{integer(args[0]), integer(args[1]), number_of(args[2])};
    if (inst.for_new_link) {
        worker.open_additions[worker.lane].emplace_back(&inst, addition);
        return;
    }
    worker.make_room_to_defer(inst, 1);
    worker.deferred[inst.deferral].push_back(addition);
}

void defer_add_to_item(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    const std::array joined{args[0], args[1] << word_bits | args[2], args[3]};
    defer_add(worker, inst, joined.data(), results);
}

void reserve(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    worker.world->latest_block = inst.where;  // the room is made before the block that fills it starts
    results[0] = worker.world->store.reserve_ids(inst.table, number_of(args[0]), inst.where);
}

void spawn(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    World& world = *worker.world;
    results[0] = world.store.add_pet(inst.table, integer(args[0]), inst.fields, args + 1, inst.where);
    if (world.program[inst.table].is_links()) return world.network(inst.table).on_birth(integer(results[0]));
    if (!inst.untracked) world.tracker(inst.table).on_birth(integer(results[0]));
}

void defer_spawn(Worker& worker, const Inst& inst, const Word* args, Word*) {
    const bool is_link = worker.world->program[inst.table].is_links();
    is_link ? worker.defer_link_change(inst, args) : worker.defer_birth(inst, args);
}

void defer_die(Worker& worker, const Inst& inst, const Word* args, Word*) {
    worker.defer_link_change(inst, args);
}

// Generated code calls it only for a run that has holes.
void link_at(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    const Adjacency::Entry entry =
        worker.world->adjacency(inst.adjacency).nth(integer(args[0]), integer(args[2]));
    results[0] = entry.link;
    results[1] = entry.other;
}

void find_link(Worker& worker, const Inst& inst, const Word* args, Word* results) {
    results[0] = worker.world->network(inst.table).find(inst.adjacency, integer(args[0]), integer(args[1]));
}

void check(Worker& worker, const Inst& inst, const Word* args, Word*) {
    if (args[0] != 0) return;
    const ir::Fault& fault = worker.world->program.faults[inst.fault];
    const std::string message = fmt::format(fmt::runtime(fault.message), number_text(number_of(args[2])),
                                            number_text(number_of(args[inst.args.size() - 1])));
    const ir::TableId table = worker.world->program[inst.args[1]].table;
    throw Failure{{inst.where, message, fault.hint}, worker.world->describe(table, integer(args[1]))};
}

}  // namespace shoal::world::services
