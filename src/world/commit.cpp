#include "world/commit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/key_sort.hpp"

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

// Each thread adds to a range of the column, in the batches' order. It gives the first that made a NaN.
const Deferred* add_all(const std::vector<Batch>& batches, std::span<double> column, Threads& threads) {
    const std::size_t ranges = std::min<std::size_t>(threads.count(), batches.size());
    std::vector<const Deferred*> failures(ranges);
    threads.parallel_for(ranges, [&](std::size_t range, int) {
        const auto begin = static_cast<std::int64_t>(column.size() * range / ranges);
        const auto end = static_cast<std::int64_t>(column.size() * (range + 1) / ranges);
        for (const Batch& batch : batches) {
            if (batch.highest_target < begin || batch.lowest_target >= end) continue;
            for (const Deferred& addition : batch.additions) {
                if (addition.target < begin || addition.target >= end) continue;
                if (!std::isnan(column[addition.target] += addition.amount)) continue;
                failures[range] = &addition;
                return;
            }
        }
    });
    std::erase(failures, nullptr);
    return failures.empty() ? nullptr : std::ranges::min(failures);
}

void apply_additions(World& world, const ir::Inst& deferral, std::span<Worker* const> workers) {
    Joined<Deferred> additions;
    for (const Worker* worker : workers) additions.add(worker->deferred[deferral.deferral]);
    if (additions.size() == 0) return;

    // The order of equal, finite amounts cannot matter, and a deposit is usually the same for all.
    std::vector<Batch> batches = batches_of(additions.lists(), world.threads);
    Scratch<Deferred> sorted;
    if (!std::ranges::all_of(batches, &Batch::is_alike) || !std::isfinite(additions[0].amount)) {
        sorted = additions.sorted_by(&Deferred::adder, world.threads);
        batches = batches_of(std::array{std::span<const Deferred>(sorted)}, world.threads);
    }
    const std::span column(world.store.column<double>(deferral.field), world.store.size(deferral.table));
    if (const Deferred* failed = add_all(batches, column, world.threads)) {
        const std::string& name = world.program[deferral.field].name;
        throw Failure{
            {deferral.where, fmt::format("these additions would make `{}` NaN (not a number)", name), ""},
            world.describe(deferral.table, failed->target)};
    }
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
    for (Worker* worker : workers) {
        worker->births.clear();
        worker->birth_values.clear();
    }
}

}  // namespace

std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask) {
    std::vector<const ir::Inst*> deferrals;
    for (const ir::Inst& part : ir::parts_of(ask)) {
        ir::walk_all(part.body, [&](const ir::Inst& inst) {
            if (inst.op == ir::Op::defer_add) deferrals.push_back(&inst);
        });
    }
    return deferrals;
}

void commit(World& world, const std::vector<const ir::Inst*>& deferrals, std::span<Worker* const> workers) {
    for (const ir::Inst* deferral : deferrals) apply_additions(world, *deferral, workers);
    give_birth(world, workers);
}

}  // namespace shoal::world
