#include "check/queries/orders.hpp"

namespace shoal::check {

Reg Orders::rank_of(const Expr& key) {
    const Reg rank = operands_.number(key, "what `by` is given");
    faults_.require(b_.equal(rank, rank), "`by` cannot put a missing value in order", {},
                    "this comes from 0 / 0, the root of a negative number, or the mean of an empty set");
    return rank;
}

Set Orders::sorted(const Set& members, Reg wanted, const std::function<void(ListId, const Agent&)>& push) {
    Set listed = agent_lists_.subset(members, b_.boolean(true), [&](ListId list) {
        set_loops_.for_each(members, [&](const Agent& member) { push(list, member); });
        agent_lists_.keep_first(list, wanted);
    });
    listed.around = members.around;
    listed.order = Set::Order::listed;
    return listed;
}

Set Orders::by(const Set& members, const Expr& key, Reg wanted) {
    const bool can_share = wanted.exists() && sharing_.is_common(members, key);
    const auto push = [&](ListId list, const Agent& member) {
        const Reg rank = rank_of(key);
        agent_lists_.push(list, member, rank, draws_.key());
    };
    Set listed = sorted(can_share ? contenders(members, key, wanted) : members,
                        wanted.exists() ? wanted : b_.infinity(), push);
    listed.order = Set::Order::turns;
    return listed;
}

// Ties are drawn anew for each asker. So the pass over all members leaves them alone, and the askers can
// share it.
Set Orders::contenders(const Set& members, const Expr& key, Reg wanted) {
    const Set everyone = members.with_none_left_out();
    const auto left_out = static_cast<double>(members.filters.size() - everyone.filters.size());
    const Reg enough = b_.add(wanted, b_.number(left_out));
    Set few = agent_lists_.subset(everyone, b_.boolean(true), [&](ListId list) {
        set_loops_.for_each(everyone, [&](const Agent& member) {
            const Reg rank = rank_of(key);
            agent_lists_.push(list, member, rank, agents_.id_of(member));
        });
        b_.emit({.op = Op::keep, .args = {enough}, .list = list, .with_ties = true});
    });
    std::ranges::copy_if(members.filters, std::back_inserter(few.filters), &Filter::is_without);
    return few;
}

Set Orders::first(const Set& members, Reg wanted) {
    Set listed = agent_lists_.subset(members, b_.at_most(b_.number(1), wanted), [&](ListId list) {
        set_loops_.for_each(members, [&](const Agent& member) {
            agent_lists_.push(list, member);
            b_.branch(b_.at_most(wanted, agent_lists_.size_of(list)), [&] { b_.break_loop(); });
        });
    });
    listed.around = members.around;
    listed.order = members.order;
    return listed;
}

Set Orders::for_a_list(const Set& members) {
    const bool comes_by_id =
        members.base == Set::Base::table && members.tables.size() == 1 && members.is_widespread();
    if (comes_by_id || members.order != Set::Order::unordered) return members;
    return sorted(members, b_.infinity(), [&](ListId list, const Agent& member) {
        agent_lists_.push(list, member, {}, agents_.id_of(member));
    });
}

}  // namespace shoal::check
