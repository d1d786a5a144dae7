#include "check/queries/nearest.hpp"

#include <functional>

#include "base/result_constants.hpp"

namespace shoal::check {

// A widespread set is searched in order of distance, so its filters are tested only until enough members have
// passed. Any other set is small or near, and all of its candidates are tested.
Value Nearest::one(const Set& members, Location where) {
    const Set candidates = candidates_of(members, where);
    if (!can_search(candidates))
        return picks_.least(candidates, [&](const Agent& each) { return score_of(each, scope_->origin); });

    const ListId found = b_.new_list();
    stages_.serial([&] {
        agent_lists_.clear(found);
        push_nearest(candidates, b_.number(1), found);
    });
    Value nearest{{Kind::reference, candidates.tables}};
    for (const TableId table : candidates.tables)
        nearest.parts.push_back(agent_lists_.entry_at(found, table, b_.integer(0)));
    return nearest;
}

Set Nearest::few(const Set& members, Reg wanted, Location where) {
    const Set candidates = candidates_of(members, where);
    return agent_lists_.subset(candidates, b_.boolean(true),
                               [&](ListId list) { push_nearest(candidates, wanted, list); });
}

// More are sought until one of them is farther than the first.
Set Nearest::closest(const Set& members) {
    const Set found{.base = Set::Base::list, .tables = members.tables, .list = b_.new_list()};
    const Reg endless = b_.infinity();
    const Regs origin = set_loops_.origin_for(members);
    const Reg next_wanted = b_.declare(b_.number(2));
    b_.repeat(endless, [&](Reg, Reg) {
        const Reg wanted = b_.read(next_wanted);
        agent_lists_.clear(found.list);
        push_nearest(members, wanted, found.list);

        const Reg least = b_.declare(endless);
        const Reg last = b_.declare(b_.number(0));
        set_loops_.for_each_entry(found.list, found.tables, [&](const Agent& each) {
            const Reg distance = geometry_.length_of(geometry_.offset(origin, agents_.position_of(each)));
            b_.assign(least, b_.op(Op::min, {b_.read(least), distance}));
            b_.assign(last, distance);
        });
        const Reg has_all = b_.less(agent_lists_.size_of(found.list), wanted);
        b_.branch(b_.either(has_all, b_.less(b_.read(least), b_.read(last))), [&] { b_.break_loop(); });
        b_.assign(next_wanted, b_.multiply(wanted, b_.number(ClosestSearch::growth_with_ties)));
    });
    return found;
}

// Without `around`, distances are from the current agent, and a pet is not its own nearest.
Set Nearest::candidates_of(Set members, Location where) {
    warnings_.warn_if_ties_drift(members, where);
    if (!members.around.empty()) return members;
    if (members.named_around.empty()) agents_.need_current(where, "`nearest`");
    if (const std::optional<Agent> pet = agents_.find_current_pet()) members.leave_out(*pet);
    return members;
}

Picks::Score Nearest::score_of(const Agent& agent, const Regs& origin) {
    const Regs offset = geometry_.offset(origin, agents_.position_of(agent));
    return {geometry_.rank_of(offset), agents_.id_of(agent)};
}

void Nearest::push_by_distance(ListId list, const Agent& agent, const Regs& origin) {
    const Picks::Score score = score_of(agent, origin);
    agent_lists_.push(list, agent, score.rank, score.tie);
}

bool Nearest::can_search(const Set& members) const {
    const ir::Table& table = program_[members.tables.front()];
    return members.is_widespread() && (table.is_breed() || table.is_patches());
}

void Nearest::push_nearest(const Set& members, Reg wanted, ListId list) {
    if (!can_search(members)) {
        set_loops_.for_each(members,
                            [&](const Agent& each) { push_by_distance(list, each, scope_->origin); });
    } else if (members.tables.size() == 1) {
        return search_table(members, members.tables.front(), wanted, list);
    } else {
        // The nearest of all are among the nearest of each table.
        const Regs origin = set_loops_.origin_for(members);
        for (const TableId table : members.tables) {
            const ListId of_table = b_.new_list();
            agent_lists_.clear(of_table);
            search_table(members, table, wanted, of_table);
            set_loops_.for_each_entry(of_table, {table},
                                      [&](const Agent& each) { push_by_distance(list, each, origin); });
        }
    }
    agent_lists_.keep_first(list, wanted);
}

void Nearest::search_table(const Set& members, TableId table, Reg wanted, ListId list) {
    // The search itself skips the agent that is left out, so that needs no filter.
    const Set filtered = members.by_marks().with_none_left_out();
    Reg skipped = b_.nobody(table);
    for (const Filter& filter : members.filters) {
        if (filter.is_without() && filter.agent.table == table && !filter.agent.unborn)
            skipped = filter.agent.slot;
    }

    const Regs origin = set_loops_.origin_for(members);
    const Agent candidate{table, b_.fresh(ir::Type::integer, table)};
    Inst loop{.op = Op::for_nearest,
              .results = {candidate.slot},
              .args = {wanted, skipped},
              .table = table,
              .list = list,
              .among = members.list,
              .snapshot = scope_->is_simultaneous()};
    loop.args.insert(loop.args.end(), origin.begin(), origin.end());
    loop.body = b_.nested([&] {
        set_loops_.if_member(filtered, candidate, origin,
                             [&](const Agent& member) { push_by_distance(list, member, origin); });
    });
    b_.emit(std::move(loop));
}

}  // namespace shoal::check
