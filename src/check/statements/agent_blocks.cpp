#include "check/statements/agent_blocks.hpp"

#include <set>

#include "check/foundations/symbols.hpp"

namespace shoal::check {

void AgentBlocks::lower(const Statement& block) {
    stages_.refuse_if_simultaneous(block.where, "one agent block inside another");
    const Expr& set = block.args[0];
    if (b_.at_top_level() && scope_->step_timing == Timing::together)
        return ask_together(sets_.lower(set).by_marks(), block.body);

    // Members that are picked in the block's own stage need no marks.
    if (set.kind == Expr::Kind::few) {
        const bool is_one = set.args[0].kind == Expr::Kind::number && set.args[0].number == 1;
        if (is_one) return stages_.serial([&] { run_for_one(sets_.only_member(set), block.body); });
        const Reg wanted = sets_.number_wanted(set);
        return stages_.serial_if(b_.at_most(b_.number(1), wanted),
                                 [&] { loop_in_turn(sets_.few(set, wanted), block.body); });
    }
    const Set members = sets_.lower(set);
    if (stages_.suits_an_ask(members)) return ask_in_turn(members, block.body);
    loop_in_turn(members, block.body);
}

void AgentBlocks::run_as(Agent agent, const Surroundings& outside, const syntax::Statements& body) {
    agent.scope = program_.new_label();
    const auto inside = scope_.enter_agent_block(agent, outside.self);

    // A pet that is not born yet has no id, and draws on its maker's path.
    Draws::Path path = outside.draw_path;
    if (!agent.unborn) path.push_back(agents_.id_of(agent));
    const auto own_draws = draws_.on_path(std::move(path));

    ir::Block code = b_.nested([&] { block_lowering_.block(body); });
    const auto leaves_it = [&](const Inst& inst) {
        return inst.op == Op::leave && inst.label == agent.scope;
    };
    if (!ir::contains(code, leaves_it)) return b_.append(std::move(code));
    b_.emit({.op = Op::scope, .label = agent.scope, .body = std::move(code)});
}

void AgentBlocks::loop_in_turn(const Set& members, const syntax::Statements& body) {
    stages_.serial([&] {
        const ListId list = b_.new_list();
        agent_lists_.clear(list);
        agent_lists_.push_all(list, members);
        agent_lists_.keep_random(list, draws_.key(), agent_lists_.size_of(list));
        set_loops_.for_each_entry(list, members.tables, [&](const Agent& member) { run_as(member, body); });
    });
}

void AgentBlocks::run_for_one(const Value& member, const syntax::Statements& body) {
    b_.branch(references_.is_someone(member),
              [&] { references_.for_agent(member, [&](const Agent& agent) { run_as(agent, body); }); });
}

// The members are fixed before any of them runs, so the filters get an ask of their own.
void AgentBlocks::ask_in_turn(const Set& members, const syntax::Statements& body) {
    const bool is_filtered = !members.filters.empty();
    if (is_filtered) mark_members(members);
    Inst ask =
        stages_.build_ask(Timing::in_turn, members.tables, [&](const Agent& agent) { run_as(agent, body); });
    if (is_filtered) {
        for (Inst& part : ask.body) part.mark = chosen_marks_.at(part.table);
    }
    b_.emit(std::move(ask));
}

void AgentBlocks::mark_members(const Set& members) {
    const Regs origin = set_loops_.origin_for(members);
    stages_.ask(Timing::together, members.tables, [&](const Agent& agent) {
        FieldId& mark = chosen_marks_[agent.table];
        if (!mark.exists()) mark = add_scratch_field(program_, agent.table, "chosen", ir::Type::boolean);
        const Reg is_chosen = b_.declare(b_.boolean(false));
        set_loops_.if_member(members, agent, origin,
                             [&](const Agent&) { b_.assign(is_chosen, b_.boolean(true)); });
        agents_.store(agent, mark, b_.read(is_chosen));
    });
}

void AgentBlocks::ask_together(const Set& members, const syntax::Statements& body) {
    const Surroundings outside = surroundings();
    const Regs origin = set_loops_.origin_for(members);
    stages_.ask(Timing::together, members.tables, [&](const Agent& agent) {
        set_loops_.if_member(members, agent, origin,
                             [&](const Agent& member) { run_as(member, outside, body); });
    });
    movement_.apply_edges_to_deferred_moves();
}

// Agents change only themselves and read only the snapshot, so one ask can run all the blocks.
void AgentBlocks::lower_staged(const syntax::Statements& section) {
    struct Block {
        Set members;
        const syntax::Statements* body;
    };
    std::vector<Block> blocks;
    std::set<TableId> tables;
    for (const Statement& statement : section) {
        diagnostics_.attempt([&] {
            if (statement.kind != Statement::Kind::block) {
                diagnostics_.refuse(statement.where,
                                    "`step staged:` holds agent blocks alone, such as `patches:`",
                                    "move this line to a `step:` section");
            }
            const Set members = sets_.lower(statement.args[0]).by_marks();
            tables.insert(members.tables.begin(), members.tables.end());
            blocks.push_back({members, &statement.body});
        });
    }
    if (blocks.empty()) return;

    const Surroundings outside = surroundings();
    const auto run_blocks = [&](const Agent& agent) {
        for (const Block& block : blocks) {
            if (!has(block.members.tables, agent.table)) continue;
            const auto run = [&](const Agent& member) { run_as(member, outside, *block.body); };
            diagnostics_.attempt(
                [&] { set_loops_.if_member(block.members, agent, block.members.around, run); });
        }
    };
    const Restore place(b_.where, section.front().where);
    stages_.ask(Timing::staged, {tables.begin(), tables.end()},
                [&](const Agent& agent) { movement_.with_edges_last(agent, [&] { run_blocks(agent); }); });
}

}  // namespace shoal::check
