#include "check/statements/agent_blocks.hpp"

#include <set>

namespace shoal::check {

void AgentBlocks::lower(const Statement& block) {
    stages_.refuse_if_simultaneous(block.where, "one agent block inside another");
    const Expr& set = block.args[0];
    if (b_.at_top_level() && scope_->step_timing == Timing::together)
        return ask_together(simultaneous_members(set), block.body);

    // Members that are picked in the block's own stage need no marks.
    if (Sets::is_one_member(set))
        return stages_.serial([&] { run_for_one(sets_.only_member(set), block.body); });
    if (set.kind == Expr::Kind::few) {
        const Reg wanted = sets_.number_wanted(set);
        return stages_.serial_if(b_.at_most(b_.number(1), wanted), [&] {
            loop_in_turn(sets_.of_agents(sets_.few(set, wanted), set.where), block.body);
        });
    }

    const std::variant<Set, Value> head = head_of(set);
    if (const Value* agent = std::get_if<Value>(&head))
        return stages_.serial([&] { run_for_one(references_.living(*agent), block.body); });
    const Set& members = std::get<Set>(head);
    if (stages_.suits_an_ask(members)) return ask_in_turn(members, block.body);
    loop_in_turn(members, block.body);
}

std::variant<Set, Value> AgentBlocks::head_of(const Expr& head) {
    if (head.is_set()) return sets_.of_agents(sets_.lower(head), head.where);
    if (const std::optional<Agent> patch = head.is_name("patch") ? agents_.named_by(head) : std::nullopt)
        return agents_.reference_to(*patch, head.where);
    Value value = operands_.value(head);
    if (value.type.kind == Kind::reference && !value.parts.empty()) return value;
    return sets_.of_agents(sets_.from(value, head), head.where);
}

// An ask visits whole tables, so its members must be a filter over those.
Set AgentBlocks::simultaneous_members(const Expr& head) {
    const std::variant<Set, Value> members = head_of(head);
    if (const Value* agent = std::get_if<Value>(&members))
        return {.tables = agent->type.tables,
                .filters = {{.kind = Filter::Kind::only, .slots = agent->parts}}};
    const Set& set = std::get<Set>(members);
    const bool is_listed = set.base == Set::Base::table || set.base == Set::Base::list;
    return (set.may_repeat || !is_listed ? agent_lists_.without_repeats(set) : set).by_marks();
}

void AgentBlocks::run_as(Agent agent, const Surroundings& outside, const syntax::Statements& body) {
    agent.scope = program_.new_label();
    const auto inside = scope_.enter_agent_block(agent, outside.self);

    // A pet that is not born yet has no id, and draws on its maker's path.
    Draws::Path path = outside.draw_path;
    if (!agent.unborn) path.push_back(agents_.id_of(agent));
    const auto own_draws = draws_.on_path(std::move(path));

    b_.scope(agent.scope, [&] { block_lowering_.block(body); });
}

// Nothing can change who they are, so they need no list.
void AgentBlocks::visit_neighbors(const Set& members, const syntax::Statements& body) {
    const Reg key = draws_.key();
    b_.for_places(b_.integer(members.directions.count()), [&](Reg turn) {
        const Reg place =
            b_.emit_value({.op = Op::shuffled_place, .args = {key, turn}, .directions = members.directions},
                          ir::Type::integer);
        const Inst neighbor{
            .op = Op::neighbor, .args = {members.patch, place}, .directions = members.directions};
        run_for_one(patch_value(b_.emit_value(neighbor, ir::Type::integer, ir::patch_table)), body);
    });
}

void AgentBlocks::loop_in_turn(const Set& members, const syntax::Statements& body) {
    if (members.base == Set::Base::neighbors && members.filters.empty())
        return visit_neighbors(members, body);
    stages_.serial([&] {
        const ListId list = b_.new_list();
        agent_lists_.fill(list, members);
        if (members.order != Set::Order::turns)
            agent_lists_.keep_random(list, draws_.key(), agent_lists_.size_of(list));
        if (!members.may_repeat)
            return set_loops_.for_each_entry(
                list, members.tables, [&](const Agent& member) { run_as(members.as_member(member), body); });

        // An agent that has two turns draws afresh in each.
        const Reg turns = b_.declare(b_.integer(0));
        set_loops_.for_each_entry(list, members.tables, [&](const Agent& member) {
            const Reg turn = b_.read(turns);
            b_.assign(turns, b_.add(turn, b_.integer(1)));
            const auto own_draws = draws_.keyed_by(turn);
            run_as(members.as_member(member), body);
        });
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
            const Set members = simultaneous_members(statement.args[0]);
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
