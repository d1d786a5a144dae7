// Choosing members by distance.
#include "check/checker.hpp"

namespace shoal::check {
namespace {

// Such a set is met in order of distance, so that its filters are tested only until enough have passed. Any
// other is small or near, and all of its members are tested.
bool is_met_by_distance(const Set& members) {
    return (members.base == Set::Base::table || !members.marks.empty()) && members.local_filter() == nullptr;
}

}  // namespace

Value Checker::nearest_of(const Set& members) {
    if (!is_met_by_distance(members)) {
        return best(members, [&](const Agent& candidate) {
            return std::pair(rank_of(offset(context_.origin, position_of(candidate))), id_of(candidate));
        });
    }
    const Set found{.base = Set::Base::list, .list = b_.new_list()};
    in_region([&] {
        b_.add({.op = Op::clear, .list = found.list});
        push_nearest(members, b_.number(1), found.list);
    });
    Value nearest{{Kind::reference, members.tables}};
    for (const TableId table : members.tables)
        nearest.parts.push_back(member_at(found, table, b_.integer(0)));
    return nearest;
}

Set Checker::without_self_for_nearest(Set members, Location where) {
    if (!members.around.empty()) return members;
    if (members.named_around.empty()) current_agent(where, "`nearest`");
    leave_out_self(members);
    return members;
}

// The list must be empty, and is left in order of distance.
void Checker::push_nearest(const Set& members, Reg wanted, ListId list) {
    const auto push_by_distance = [&](const Regs& origin, const Agent& agent) {
        push(list, agent, rank_of(offset(origin, position_of(agent))), id_of(agent));
    };
    if (!is_met_by_distance(members)) {
        visit(members, [&](const Agent& candidate) { push_by_distance(context_.origin, candidate); });
    } else if (members.tables.size() == 1) {
        return push_nearest(members, members.tables.front(), wanted, list);
    } else {
        // The nearest of all are among the nearest of each table.
        const Regs origin = origin_for(members);
        for (const TableId table : members.tables) {
            const ListId of_table = b_.new_list();
            b_.add({.op = Op::clear, .list = of_table});
            push_nearest(members, table, wanted, of_table);
            visit_list(of_table, {table}, [&](const Agent& near) { push_by_distance(origin, near); });
        }
    }
    b_.add({.op = Op::keep, .args = {wanted}, .list = list});
}

void Checker::push_nearest(const Set& members, TableId table, Reg wanted, ListId list) {
    Set filtered = by_marks(members);
    Reg skipped = b_.nobody(table);
    const auto is_without = [](const Filter& filter) { return filter.kind == Filter::Kind::without; };
    for (const Filter& filter : filtered.filters) {
        if (is_without(filter) && filter.agent.table == table && !filter.agent.unborn)
            skipped = filter.agent.slot;
    }
    std::erase_if(filtered.filters, is_without);

    const Regs origin = origin_for(members);
    const Agent candidate{table, b_.fresh(ir::Type::integer, table)};
    Inst loop{.op = Op::for_nearest,
              .results = {candidate.slot},
              .args = {wanted, skipped},
              .table = table,
              .list = list,
              .among = members.list,
              .snapshot = context_.is_simultaneous()};
    loop.args.insert(loop.args.end(), origin.begin(), origin.end());
    loop.body = b_.nested([&] {
        admit(filtered, candidate, origin, [&](const Agent&) {
            push(list, candidate, rank_of(offset(origin, position_of(candidate))), id_of(candidate));
        });
    });
    b_.add(std::move(loop));
}

}  // namespace shoal::check
