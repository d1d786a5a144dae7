// Branches, loops and stages.
#include "interpret/interpreter.hpp"
#include "world/commit.hpp"

namespace shoal::interpret {

Interpreter::Jump Interpreter::run(const ir::Block& block) {
    for (const Inst& inst : block) {
        if (Jump jump = run(inst)) return jump;
    }
    return nullptr;
}

Interpreter::Jump Interpreter::run(const Inst& inst) {
    switch (inst.op) {
        case Op::branch: return run(arg(inst, 0) != 0 ? inst.body : inst.otherwise);
        case Op::leave:
        case Op::break_loop:
        case Op::may_break: return &inst;
        case Op::scope: {
            Jump jump = run(inst.body);
            return jump != nullptr && jump->label == inst.label ? nullptr : jump;
        }
        case Op::repeat:
        case Op::for_places:
        case Op::for_table:
        case Op::for_matches:
        case Op::for_list:
        case Op::for_neighbors:
        case Op::for_nearby:
        case Op::for_nearest: {
            Jump jump = run_loop(inst);
            return jump != nullptr && jump->op == Op::leave ? jump : nullptr;
        }
        case Op::serial:
            enter(inst);
            world_.begin_work(inst.where);
            run(inst.body);
            break;
        case Op::ask: ask(inst); break;
        default: operate(inst);
    }
    return nullptr;
}

template <class AgentAt>
Interpreter::Jump Interpreter::for_each_agent(const Inst& loop, std::int64_t count, AgentAt agent_at) {
    for (std::int64_t n = 0; n < count; ++n) {
        const std::int64_t agent = agent_at(n);
        if (agent == ir::nobody) continue;
        give(loop, agent);
        if (Jump jump = run(loop.body)) return jump;
    }
    return nullptr;
}

Interpreter::Jump Interpreter::run_loop(const Inst& loop) {
    world_.poll();
    switch (loop.op) {
        case Op::repeat: return repeat(loop);
        case Op::for_places:
            return for_each_agent(loop, integer(loop, 0), [&](std::int64_t place) {
                world_.poll();
                return place;
            });
        case Op::for_list: return for_list(loop);
        case Op::for_nearest: return for_nearest(loop);
        case Op::for_table:
            return for_each_agent(loop, store_.size(loop.table),
                                  [&](std::int64_t n) { return living(loop.table, n); });
        case Op::for_matches: {
            const std::vector<std::int64_t> matches = matches_.of(arg(loop, 0));
            return for_each_agent(loop, std::ssize(matches),
                                  [&](std::int64_t n) { return living(loop.table, matches[n]); });
        }
        case Op::for_neighbors:
            return for_each_agent(loop, neighbor_count(loop),
                                  [&](std::int64_t n) { return neighbor(loop, n); });
        default: {
            const Vec centre = point(loop, 1);
            const double reach = number(loop, 0);
            const std::vector<std::int64_t> near = loop.grid.exists()
                                                       ? cells_.at(loop.grid).near(centre, reach)
                                                       : patches_near(world_, centre, reach);
            return for_each_agent(loop, std::ssize(near),
                                  [&](std::int64_t n) { return living(loop.table, near[n]); });
        }
    }
}

Interpreter::Jump Interpreter::repeat(const Inst& loop) {
    const double count = number(loop, 0);
    for (std::int64_t pass = 0; static_cast<double>(pass) < count; ++pass) {
        world_.poll();
        world_.reg(loop.results[0]) = ir::word_of(static_cast<double>(pass));
        world_.reg(loop.results[1]) = pass;
        if (Jump jump = run(loop.body)) return jump;
    }
    return nullptr;
}

Interpreter::Jump Interpreter::for_list(const Inst& loop) {
    const std::int64_t count = worker_.list(loop.list).size;
    for (std::int64_t n = 0; n < count; ++n) {
        bool is_someone = false;
        for (std::size_t i = 0; i < loop.tables.size(); ++i) {
            const std::int64_t agent = list_member(loop.list, n, loop.tables[i]);
            world_.reg(loop.results[i]) = agent;
            is_someone |= agent != ir::nobody;
        }
        if (Jump jump = is_someone ? run(loop.body) : nullptr) return jump;
    }
    return nullptr;
}

Interpreter::Jump Interpreter::for_nearest(const Inst& loop) {
    ByDistance agents(world_, loop.table, point(loop, 2));
    while (static_cast<double>(worker_.list(loop.list).size) < number(loop, 0)) {
        const std::int64_t agent = agents.next();
        if (agent == ir::nobody) break;
        if (agent == integer(loop, 1)) continue;
        give(loop, agent);
        run(loop.body);
    }
    return nullptr;
}

// Whenever a stage starts, the dead are removed, and slots are put in id order.
void Interpreter::enter(const Inst& stage) {
    world_.begin_work(stage.where, Work::sorting);
    world_.remove_dead();
    world_.heap.collect_if_due();
    for (const ir::TableId table : program_.tables.ids()) store_.put_in_id_order(table);
    matches_.clear();
    links_.clear();
    cells_.clear();
    for (const ir::GridId grid : stage.grids)
        cells_.try_emplace(grid, world_, program_[grid].table,
                           world_.grids.choose(grid, stage, arg(stage, 0)));
}

void Interpreter::ask(const Inst& inst) {
    enter(inst);
    const std::span<const abi::Turn> turns = world_.turns.of(inst, arg(inst, 0));
    world_.begin_work(inst.where);
    totals_.clear();
    for (const ir::Reduction kind : world::reductions_of(inst)) totals_.emplace_back(kind);
    if (inst.mode == ir::Mode::together) {
        all_at_once(inst, turns);
    } else {
        take_turns(inst, turns);
    }
    for (std::size_t i = 0; i < totals_.size(); ++i)
        world_.reg(inst.results[i]) = ir::word_of(totals_[i].value());
}

void Interpreter::take_turns(const Inst& ask, std::span<const abi::Turn> turns) {
    for (const abi::Turn turn : turns) {
        world_.poll();
        const ir::TableId table(turn.table);
        if (store_.is_dead(table, turn.slot)) continue;
        const Inst& part = *std::ranges::find(ask.body, table, &Inst::table);
        give(part, turn.slot);
        run(part.body);
    }
}

void Interpreter::all_at_once(const Inst& ask, std::span<const abi::Turn> turns) {
    ir::walk_all(ask.body, [&](const Inst& inst) {
        if (!inst.has(ir::Effect::writes_field)) return;
        for (int n = 0; n < (inst.op == Op::store ? 1 : ir::item_columns); ++n) {
            if (stored_.insert(inst.field.plus(n)).second) store_.copy_to_spare(inst.field.plus(n));
        }
    });
    together_ = true;
    take_turns(ask, turns);
    together_ = false;

    for (const ir::FieldId field : std::exchange(stored_, {})) store_.use_spare(field);
    for (const auto& [table, agent] : std::exchange(dying_, {})) store_.kill(table, agent);
    const std::array workers{&worker_};
    world_.begin_work(ask.where, Work::committing);
    world::commit(world_, ask, world::deferrals_of(ask), workers);
}

}  // namespace shoal::interpret
