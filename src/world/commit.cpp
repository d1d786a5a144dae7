// The end of a simultaneous block: additions are applied, and then pets are born, each in a fixed order.
#include <fmt/format.h>

#include "world/world.hpp"

namespace shoal::world {
namespace {

// All workers' items by their agent's id. One agent ran on one worker, which keeps its items in order.
template <class Item, class ItemsOf>
std::vector<std::pair<const Item*, Worker*>> by_agent(std::span<Worker* const> workers, ItemsOf items_of,
                                                      std::int64_t Item::* agent) {
    std::size_t count = 0;
    for (Worker* worker : workers) count += items_of(*worker).size();
    std::vector<std::pair<const Item*, Worker*>> all;
    all.reserve(count);
    for (Worker* worker : workers) {
        for (const Item& item : items_of(*worker)) all.emplace_back(&item, worker);
    }
    const auto key = [&](const auto& entry) { return std::pair(entry.first->*agent, entry.first); };
    if (!std::ranges::is_sorted(all, {}, key)) std::ranges::sort(all, {}, key);
    return all;
}

template <class Item>
void make_room(Store& store, std::vector<Item>& waiting, std::size_t more, Location where) {
    if (waiting.size() + more <= waiting.capacity()) return;
    const std::size_t extra = waiting.capacity() + more;
    store.charge_waiting(extra * sizeof(Item), where);
    waiting.reserve(waiting.capacity() + extra);
}

}  // namespace

void Worker::make_room_to_defer(const ir::Inst& deferral, std::size_t count) {
    make_room(world->store, deferred[deferral.deferral], count, deferral.where);
}

void Worker::defer_birth(const ir::Inst& spawn, const Word* args) {
    make_room(world->store, births, 1, spawn.where);
    make_room(world->store, birth_values, spawn.args.size(), spawn.where);
    births.push_back({static_cast<std::int64_t>(args[0]), &spawn, birth_values.size()});
    birth_values.insert(birth_values.end(), args + 1, args + spawn.args.size());
}

std::vector<const ir::Inst*> deferrals_of(const ir::Inst& ask) {
    std::vector<const ir::Inst*> deferrals;
    for (const ir::Inst& part : ir::parts_of(ask)) {
        ir::walk_all(part.body, [&](const ir::Inst& inst) {
            if (inst.op == ir::Op::defer_add) deferrals.push_back(&inst);
        });
    }
    return deferrals;
}

void World::apply_additions(const ir::Inst& deferral, std::span<Worker* const> workers) {
    const auto additions = [&](Worker& worker) -> auto& { return worker.deferred[deferral.deferral]; };
    auto* column = store.column<double>(deferral.field);

    // The order of equal, finite amounts cannot matter, and a deposit is usually the same for all.
    std::optional<double> usual;
    bool all_alike = true;
    for (Worker* worker : workers) {
        for (const Deferred& addition : additions(*worker)) {
            if (!usual) usual = addition.amount;
            all_alike &= ir::word_of(addition.amount) == ir::word_of(*usual);
        }
    }
    if (all_alike && std::isfinite(usual.value_or(0))) {
        for (Worker* worker : workers) {
            for (const Deferred& addition : additions(*worker)) column[addition.target] += addition.amount;
        }
    } else {
        for (const auto& [addition, worker] : by_agent(workers, additions, &Deferred::adder)) {
            if (!std::isnan(column[addition->target] += addition->amount)) continue;
            const std::string& name = program[deferral.field].name;
            throw Failure{
                {deferral.where, fmt::format("these additions would make `{}` NaN (not a number)", name), ""},
                describe(deferral.table, addition->target)};
        }
    }
    for (Worker* worker : workers) additions(*worker).clear();
}

void World::commit(const std::vector<const ir::Inst*>& deferrals, std::span<Worker* const> workers) {
    for (const ir::Inst* deferral : deferrals) apply_additions(*deferral, workers);
    const auto births = [](Worker& worker) -> auto& { return worker.births; };
    for (const auto& [birth, worker] : by_agent(workers, births, &Birth::maker)) {
        add_pet(*birth->spawn, -1, worker->birth_values.data() + birth->first_value);
    }
    for (Worker* worker : workers) {
        worker->births.clear();
        worker->birth_values.clear();
    }
}

}  // namespace shoal::world
