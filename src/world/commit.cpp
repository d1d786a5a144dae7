#include "world/commit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/key_sort.hpp"
#include "base/merged_runs.hpp"
#include "world/link_changes.hpp"

namespace shoal::world {
namespace {

constexpr std::size_t items_per_task = 8192;

// The lists of all the workers, end to end. One agent ran on one worker, which keeps its items in order.
template <class Item>
class Joined {
public:
    void add(std::span<const Item> items) {
        if (items.empty()) return;
        lists_.push_back(items);
        ends_.push_back(size() + items.size());
    }

    [[nodiscard]] std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
    [[nodiscard]] const std::vector<std::span<const Item>>& lists() const { return lists_; }

    const Item& operator[](std::size_t n) const {
        const auto list = std::ranges::upper_bound(ends_, n) - ends_.begin();
        return lists_[list][n - (ends_[list] - lists_[list].size())];
    }

    [[nodiscard]] Scratch<Item> sorted_by(std::int64_t Item::* agent, Threads& threads) const {
        Scratch<Item> sorted(size());
        sort_by_key(
            threads, size(), sorted.data(), [&](std::size_t n) { return (*this)[n]; },
            [agent](const Item& item) { return item.*agent; });
        return sorted;
    }

private:
    std::vector<std::span<const Item>> lists_;
    std::vector<std::size_t> ends_;
};

// Some consecutive additions, and what they have in common.
struct Batch {
    std::span<const Deferred> additions;
    std::int64_t lowest_target = INT64_MAX;
    std::int64_t highest_target = 0;
    bool is_alike = true;  // every amount is that of the first batch's first
};

std::vector<Batch> batches_of(std::span<const std::span<const Deferred>> lists, Threads& threads) {
    std::vector<Batch> batches;
    const std::size_t grain = task_size(items_per_task);
    for (const std::span<const Deferred> list : lists) {
        for (std::size_t first = 0; first < list.size(); first += grain)
            batches.push_back({list.subspan(first, std::min(grain, list.size() - first))});
    }
    const Word usual = ir::word_of(lists.front().front().amount);
    threads.parallel_for(batches.size(), [&](std::size_t n, int) {
        Batch batch = batches[n];
        for (const Deferred& addition : batch.additions) {
            batch.lowest_target = std::min(batch.lowest_target, addition.target);
            batch.highest_target = std::max(batch.highest_target, addition.target);
            batch.is_alike &= ir::word_of(addition.amount) == usual;
        }
        batches[n] = batch;
    });
    return batches;
}

// Each thread adds to a range of the targets, in the batches' order. `add` says whether all went well, and
// this gives the first addition for which it did not.
template <class Add>
const Deferred* add_all(const std::vector<Batch>& batches, Threads& threads, const Add& add) {
    const std::int64_t lowest = std::ranges::min(batches, {}, &Batch::lowest_target).lowest_target;
    const std::int64_t highest = std::ranges::max(batches, {}, &Batch::highest_target).highest_target;
    const auto ranges = std::min<std::int64_t>(threads.count(), std::ssize(batches));
    const std::int64_t length = (highest - lowest) / ranges + 1;
    std::vector<const Deferred*> failures(ranges);
    threads.parallel_for(ranges, [&](std::size_t range, int) {
        const std::int64_t begin = lowest + static_cast<std::int64_t>(range) * length;
        const std::int64_t end = begin + length;
        for (const Batch& batch : batches) {
            if (batch.highest_target < begin || batch.lowest_target >= end) continue;
            for (const Deferred& addition : batch.additions) {
                if (addition.target < begin || addition.target >= end || add(addition)) continue;
                failures[range] = &addition;
                return;
            }
        }
    });
    std::erase(failures, nullptr);
    const auto turn_of = [](const Deferred* addition) { return std::pair(addition->adder, addition); };
    return failures.empty() ? nullptr : std::ranges::min(failures, {}, turn_of);
}

Failure made_a_nan(const World& world, const ir::Inst& deferral, std::int64_t slot) {
    const std::string& name = world.program[deferral.field].name;
    return {{deferral.where, fmt::format("these additions would make `{}` NaN (not a number)", name), ""},
            world.describe(deferral.table, slot)};
}

void add_to_column(World& world, const ir::Inst& deferral, const std::vector<Batch>& batches) {
    double* column = world.store.column<double>(deferral.field);
    const auto add = [column](const Deferred& addition) {
        return !std::isnan(column[addition.target] += addition.amount);
    };
    if (const Deferred* failed = add_all(batches, world.threads, add))
        throw made_a_nan(world, deferral, failed->target);
}

// The owner of a list may have shortened it in the same block.
void add_to_items(World& world, const ir::Inst& deferral, const std::vector<Batch>& batches) {
    const int width = world.program[deferral.field].items.width;
    const auto word_for = [&](const Deferred& addition) {
        const abi::Items list = world.store.items(deferral.field, addition.target >> word_bits);
        const std::int64_t word = static_cast<std::uint32_t>(addition.target);
        return word < list.size * width ? list.first + word : nullptr;
    };
    const auto add = [&](const Deferred& addition) {
        Word* word = word_for(addition);
        if (word == nullptr) return false;
        *word = ir::word_of(ir::number_of(*word) + addition.amount);
        return !std::isnan(ir::number_of(*word));
    };
    const Deferred* failed = add_all(batches, world.threads, add);
    if (failed == nullptr) return;
    if (word_for(*failed) != nullptr) throw made_a_nan(world, deferral, failed->target >> word_bits);
    throw Failure{{deferral.where,
                   fmt::format("this adds to a place of `{}` that its owner has removed in the same block",
                               world.program[deferral.field].name),
                   "shorten the list in a block of its own"},
                  world.describe(deferral.table, failed->target >> word_bits)};
}

void apply_additions(World& world, const ir::Inst& deferral, std::span<Worker* const> workers) {
    Joined<Deferred> additions;
    for (const Worker* worker : workers) additions.add(worker->deferred[deferral.deferral]);
    if (additions.size() == 0) return;

    // Links run in order of id, so each thread's additions are a few runs that are in order already.
    constexpr std::size_t shortest_run = 256;
    const auto in_order =
        merged_runs(std::span(additions.lists()), &Deferred::adder, additions.size() / shortest_run + 1);

    // The order of equal, finite amounts cannot matter, and a deposit is usually the same for all.
    std::vector<Batch> batches = batches_of(in_order ? *in_order : additions.lists(), world.threads);
    Scratch<Deferred> sorted;
    const bool are_alike =
        std::ranges::all_of(batches, &Batch::is_alike) && std::isfinite(additions[0].amount);
    if (!in_order && !are_alike) {
        sorted = additions.sorted_by(&Deferred::adder, world.threads);
        batches = batches_of(std::array{std::span<const Deferred>(sorted)}, world.threads);
    }
    deferral.op == ir::Op::defer_add ? add_to_column(world, deferral, batches)
                                     : add_to_items(world, deferral, batches);
    for (Worker* worker : workers) worker->deferred[deferral.deferral].clear();
}

// Ids go by the makers' ids, across all breeds. Each breed's newborns take its next slots.
void give_birth(World& world, std::span<Worker* const> workers) {
    Joined<Birth> waiting;
    for (const Worker* worker : workers) waiting.add(worker->births);
    if (waiting.size() == 0) return;
    const Scratch<Birth> births = waiting.sorted_by(&Birth::maker, world.threads);

    Store& store = world.store;
    Scratch<std::uint32_t> by_breed(births.size());
    const std::vector<std::size_t> starts = deal(
        world.threads, births.size(), world.program.tables.size(),
        [&](std::size_t n) { return births[n].spawn->table.index(); },
        [&](std::size_t n, std::size_t rank) { by_breed[rank] = n; });
    for (const ir::TableId breed : world.program.breeds) {
        const std::span own(by_breed.data() + starts[breed.index()],
                            by_breed.data() + starts[breed.index() + 1]);
        if (own.empty()) continue;
        const std::int64_t first_slot = store.add_rows(breed, own.size(), births[own.back()].spawn->where);
        world.threads.for_ranges(own.size(), items_per_task, [&](std::size_t begin, std::size_t end) {
            for (std::size_t n = begin; n < end; ++n) {
                const Birth& birth = births[own[n]];
                store.set_pet(breed, first_slot + static_cast<std::int64_t>(n), store.next_id() + own[n],
                              birth.spawn->fields, birth.values->data() + birth.first_value);
            }
        });
    }
    store.set_next_id(store.next_id() + std::ssize(births));
}

}  // namespace

std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask) {
    std::vector<const ir::Inst*> deferrals;
    for (const ir::Inst& part : ir::parts_of(ask)) {
        ir::walk_all(part.body, [&](const ir::Inst& inst) {
            if (inst.deferral.exists()) deferrals.push_back(&inst);
        });
    }
    return deferrals;
}

void commit(World& world, const ir::Inst& ask, const std::vector<const ir::Inst*>& deferrals,
            std::span<Worker* const> workers) {
    change_links(world, ask, workers);
    for (const ir::Inst* deferral : deferrals) apply_additions(world, *deferral, workers);
    give_birth(world, workers);
    for (Worker* worker : workers) {
        worker->births.clear();
        worker->birth_values.clear();
    }
}

}  // namespace shoal::world
