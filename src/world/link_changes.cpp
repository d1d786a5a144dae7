#include "world/link_changes.hpp"

#include "base/key_sort.hpp"

namespace shoal::world {
namespace {

void note_deaths(World& world, const ir::Inst& ask, ir::TableId links) {
    Network& network = world.network(links);
    const ir::LinkColumns& columns = world.program[links].link;
    const auto has_lost_an_end = [&](const ir::Inst& part) {
        const bool is_an_end =
            columns.column(0, part.table).exists() || columns.column(1, part.table).exists();
        return is_an_end && world.store.deaths(part.table) > 0;
    };
    std::ranges::any_of(ask.body, has_lost_an_end) ? network.remove_links_of_the_dead()
                                                   : network.catch_up_with_deaths();
}

// Says whether the link is new.
bool make_link(World& world, const ir::Inst& spawn, const Word* values) {
    const auto value_of = [&](ir::FieldId field) {
        return values[std::ranges::find(spawn.fields, field) - spawn.fields.begin()];
    };
    const ir::Table& table = world.program[spawn.table];
    const LinkEnds ends = ends_from(table.link, value_of);
    if (!are_alive(world.store, ends)) return false;

    Network& network = world.network(spawn.table);
    if (const std::int64_t existing = network.find(ends); existing != ir::nobody) {
        if (table.link.renewed.exists())
            world.store.store(table.link.renewed, existing, world.input(ir::Input::tick));
        return false;
    }
    if (value_of(table.dead) == 0)
        network.on_birth(world.store.add_pet(spawn.table, ir::nobody, spawn.fields, values, spawn.where));
    return true;
}

void apply(World& world, const LinkChange& change) {
    Worker& worker = *change.worker;
    const Word* values = worker.birth_values.data() + change.first_value;
    if (change.inst->op == ir::Op::defer_die)
        return world.kill(change.inst->table, static_cast<std::int64_t>(values[0]));
    if (!make_link(world, *change.inst, values)) return;
    for (std::size_t n = change.first_addition; n < change.end_addition; ++n) {
        const auto& [deferral, addition] = worker.additions_of_links[n];
        worker.make_room_to_defer(*deferral, 1);
        worker.deferred[deferral->deferral].push_back(addition);
    }
}

}  // namespace

void change_links(World& world, const ir::Inst& ask, std::span<Worker* const> workers) {
    if (world.program.link_breeds.empty()) return;
    for (const ir::TableId links : world.program.link_breeds) note_deaths(world, ask, links);

    std::vector<const LinkChange*> waiting;
    for (const Worker* worker : workers) {
        for (const LinkChange& change : worker->link_changes) waiting.push_back(&change);
    }
    Scratch<const LinkChange*> in_order(waiting.size());
    sort_by_key(
        world.threads, waiting.size(), in_order.data(), [&](std::size_t n) { return waiting[n]; },
        [](const LinkChange* change) { return change->asker; });
    for (const LinkChange* change : in_order) apply(world, *change);

    for (Worker* worker : workers) {
        worker->link_changes.clear();
        worker->additions_of_links.clear();
    }
}

}  // namespace shoal::world
