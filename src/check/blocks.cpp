// Agent blocks, in each kind of step.
#include "check/checker.hpp"

namespace shoal::check {

void Checker::agent_block(const Statement& statement) {
    refuse_if_simultaneous(statement.where, "one agent block inside another");
    const Set members = set(statement.args[0]);
    if (b_.at_top() && context_.section == Timing::together)
        return together(by_marks(members), statement.body);
    if (suits_a_survey(members)) return in_turn(members, statement.body);
    shuffled_list(members, statement.body);
}

// Writes an ask with a part for each table. The body decides what is the current agent.
void Checker::ask(Timing timing, const std::vector<TableId>& tables, const Visit& body,
                  const std::function<void(Inst&)>& finish) {
    Inst inst{.op = Op::ask, .args = {timing == Timing::in_turn ? draw_key() : b_.integer(0)}};
    inst.mode = timing == Timing::in_turn  ? ir::Mode::in_turn
                : timing == Timing::reduce ? ir::Mode::reduce
                                           : ir::Mode::together;
    b_.enclose(inst, [&] {
        for (const TableId table : tables) {
            const Agent agent{table, b_.fresh(ir::Type::integer, table)};
            const Restore inside(context_);
            context_.timing = timing;
            context_.acting = agent;
            context_.owner = agent.slot;
            context_.owner_table = table;
            b_.add({.op = Op::part, .results = {agent.slot}, .table = table, .body = b_.nested([&] {
                        body(agent);
                    })});
        }
    });
    if (finish) finish(inst);
    b_.add(std::move(inst));
}

// Runs a block's statements as an agent, in a scope that its death ends.
void Checker::run_as(Agent agent, const Statements& body) {
    const Restore inside(context_);
    agent.scope = program_.new_label();
    context_.mine = std::exchange(context_.self, agent);
    context_.in_query = false;
    context_.in_block = true;
    if (!agent.unborn) {
        context_.acting = agent;
        context_.path.push_back(id_of(agent));
    }
    Inst scope{.op = Op::scope, .label = agent.scope, .body = b_.nested([&] { block(body); })};
    const auto leaves_it = [&](const Inst& inst) {
        return inst.op == Op::leave && inst.label == agent.scope;
    };
    ir::contains(scope.body, leaves_it) ? b_.add(std::move(scope)) : b_.append(std::move(scope.body));
}

// The same, for a candidate that has just passed the filters of a set that was written `outside`.
void Checker::run_member(const Context& outside, const Agent& agent, const Statements& body) {
    const Restore inside(context_);
    context_.self = outside.self;
    context_.path = outside.path;
    run_as(agent, body);
}

void Checker::shuffled_list(const Set& members, const Statements& body) {
    in_region([&] {
        const ListId list = b_.new_list();
        b_.add({.op = Op::clear, .list = list});
        visit(members, [&](const Agent& member) { push(list, member); });
        b_.add({.op = Op::shuffle, .args = {draw_key()}, .list = list});
        visit_list(list, members.tables, [&](const Agent& member) { run_as(member, body); });
    });
}

// The members are fixed before any of them runs, so a filter is an ask of its own that marks them.
void Checker::in_turn(const Set& members, const Statements& body) {
    if (!members.filters.empty()) {
        const Regs origin = origin_for(members);
        ask(Timing::together, members.tables, [&](const Agent& agent) {
            if (!turn_marks_.contains(agent.table))
                turn_marks_[agent.table] = add_scratch(agent.table, "chosen", ir::Type::boolean);
            const Reg is_chosen = b_.declare(b_.boolean(false));
            admit(members, agent, origin, [&](const Agent&) { b_.assign(is_chosen, b_.boolean(true)); });
            store(agent, turn_marks_[agent.table], b_.read(is_chosen));
        });
    }
    const auto only_the_marked = [&](Inst& inst) {
        for (Inst& part : inst.body)
            part.mark = members.filters.empty() ? FieldId() : turn_marks_.at(part.table);
    };
    ask(Timing::in_turn, members.tables, [&](const Agent& agent) { run_as(agent, body); }, only_the_marked);
}

void Checker::together(const Set& members, const Statements& body) {
    const Context outside = context_;
    const Regs origin = origin_for(members);
    ask(Timing::together, members.tables, [&](const Agent& agent) {
        admit(members, agent, origin, [&](const Agent&) { run_member(outside, agent, body); });
    });
    settle();
}

// Puts through the topology the pets that others have pushed or turned with `+=`.
void Checker::settle() {
    for (const auto& [table, where] : std::exchange(unsettled_, {})) {
        const Restore place(b_.where, where);
        ask(Timing::together, {table}, [&](const Agent& pet) {
            set_heading(pet, load(pet, program_[pet.table].heading));
            set_position(pet, position_of(pet));
        });
    }
}

// Agents change only themselves and see only the past, so one ask can run all the blocks.
void Checker::staged(const Statements& section) {
    struct Block {
        Set members;
        const Statement* statement;
    };
    std::vector<Block> blocks;
    std::set<TableId> tables;
    for (const Statement& statement : section) {
        attempt([&] {
            if (statement.kind != Statement::Kind::block) {
                refuse(statement.where, "`step staged:` holds agent blocks alone, such as `patches:`",
                       "move this line to a `step:` section");
            }
            const Set& members =
                blocks.emplace_back(Block{by_marks(set(statement.args[0])), &statement}).members;
            tables.insert(members.tables.begin(), members.tables.end());
        });
    }
    if (blocks.empty()) return;
    const Context outside = context_;
    const Restore place(b_.where, section.front().where);
    ask(Timing::staged, {tables.begin(), tables.end()}, [&](const Agent& agent) {
        with_edges_last(agent, [&] {
            for (const Block& each : blocks) {
                if (!has(each.members.tables, agent.table)) continue;
                const auto run = [&](const Agent&) { run_member(outside, agent, each.statement->body); };
                attempt([&] { admit(each.members, agent, each.members.around, run); });
            }
        });
    });
}

// The edges act once, on the position, heading and velocity that a staged section leaves its pet with.
void Checker::with_edges_last(const Agent& agent, const Action& write) {
    if (!agent.is_pet()) return write();
    const Reg has_moved = context_.has_moved = b_.declare(b_.boolean(false));
    write();
    const auto notes_a_move = [&](const Inst& inst) {
        return inst.op == Op::assign && inst.args[0] == has_moved;
    };
    if (!ir::contains(b_.current(), notes_a_move)) return;
    const Restore sees_own_stores(context_.timing, Timing::together);
    b_.branch(b_.read(has_moved), [&] { set_position(agent, position_of(agent)); });
}

}  // namespace shoal::check
