#include "check/queries/weighted_picks.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {

void WeightedPicks::for_each_weight(const Set& members, const Expr& weight,
                                    const std::function<void(const Agent&, Reg)>& body) {
    set_loops_.for_each(members, [&](const Agent& member) {
        const Reg share = operands_.number(weight, "a weight");
        faults_.require(b_.both(b_.at_most(b_.number(0), share), b_.is_finite(share)),
                        "a weight must be 0 or more, and finite, but this one is {}", share);
        b_.branch(b_.less(b_.number(0), share), [&] { body(member, share); });
    });
}

Reg WeightedPicks::checked_total(Reg variable) {
    const Reg total = b_.read(variable);
    faults_.require(b_.is_finite(total), "these weights are too large to add up", {},
                    "divide them all by the largest");
    return total;
}

// It holds no draw, so that all askers may be able to share it.
WeightedPicks::Wheel WeightedPicks::make_wheel(const Set& members, const Expr& weight) {
    const Reg sum = b_.declare(b_.number(0));
    const ListId list = b_.new_list();
    agent_lists_.clear(list);
    for_each_weight(members, weight, [&](const Agent& member, Reg share) {
        const Reg so_far = b_.add(b_.read(sum), share);
        b_.assign(sum, so_far);
        agent_lists_.push(list, member, so_far);
    });
    return {list, checked_total(sum)};
}

void WeightedPicks::spin(const Wheel& wheel, const Set& members, Reg key, const Visit& body) {
    const Reg target = b_.multiply(b_.op(Op::fraction, {key}), wheel.total);
    const Reg place =
        b_.emit_value({.op = Op::find_rank, .args = {target}, .list = wheel.list}, ir::Type::integer);
    for (const TableId table : members.tables) {
        const Agent entry{table, agent_lists_.entry_at(wheel.list, table, place)};
        b_.branch(b_.is_someone(entry.slot), [&] { body(entry); });
    }
}

void WeightedPicks::pick_in_two_passes(const Set& members, const Expr& weight, const Value& chosen) {
    const Reg fraction = draws_.fraction();
    const Reg total = b_.declare(b_.number(0));
    const auto add_up = [&] {
        for_each_weight(members, weight, [&](const Agent&, Reg share) { b_.accumulate(total, share); });
    };
    const auto choose = [&] {
        const Reg target = b_.multiply(fraction, checked_total(total));
        const Reg before = b_.declare(b_.number(0));
        for_each_weight(members, weight, [&](const Agent& member, Reg share) {
            b_.branch(b_.at_most(b_.read(before), target), [&] { picks_.assign_reference(chosen, member); });
            b_.accumulate(before, share);
        });
    };
    draws_.alike({add_up, choose});
}

Value WeightedPicks::one(const Set& members, const Expr& weight) {
    const Value chosen = picks_.declare_reference(members);
    const bool may_share = sharing_.is_at_stake(members);
    stages_.serial([&] {
        if (!may_share) return pick_in_two_passes(members, weight, chosen);
        const Wheel wheel = make_wheel(members, weight);
        spin(wheel, members, draws_.key(),
             [&](const Agent& entry) { picks_.assign_reference(chosen, entry); });
    });
    return picks_.read_reference(chosen);
}

// To draw again on meeting a member twice is to draw from the rest. These keep their places ahead of any
// others.
void WeightedPicks::sample(const Set& members, const Expr& weight, Reg wanted, ListId list) {
    const Wheel wheel = make_wheel(members, weight);
    const Reg most = b_.op(Op::min, {wanted, agent_lists_.size_of(wheel.list)});
    b_.repeat(b_.multiply(most, b_.number(RandomPick::tries_per_weighted_member)), [&](Reg, Reg attempt) {
        spin(wheel, members, draws_.key(attempt), [&](const Agent& entry) {
            b_.branch(b_.invert(agent_lists_.has(list, entry)),
                      [&] { agent_lists_.push(list, entry, b_.number(-1), attempt); });
        });
        b_.branch(b_.at_most(wanted, agent_lists_.size_of(list)), [&] { b_.break_loop(); });
    });
}

// Each member waits an exponential time at the rate of its weight, and the first to finish are the sample
// (Efraimidis and Spirakis, 2006).
Set WeightedPicks::few(const Set& members, const Expr& weight, Reg wanted) {
    const bool may_share = sharing_.is_at_stake(members);
    Set chosen = agent_lists_.subset(members, b_.at_most(b_.number(1), wanted), [&](ListId list) {
        const auto race = [&] {
            for_each_weight(members, weight, [&](const Agent& member, Reg share) {
                const Reg key = draws_.key();
                const Reg wait = b_.op(Op::log, {b_.subtract(b_.number(1), b_.op(Op::fraction, {key}))});
                const Reg rank = b_.op(Op::divide, {b_.op(Op::negate, {wait}), share});
                const Reg is_new = may_share ? b_.invert(agent_lists_.has(list, member)) : b_.boolean(true);
                b_.branch(is_new, [&] { agent_lists_.push(list, member, rank, key); });
            });
            agent_lists_.keep_first(list, wanted);
        };
        if (!may_share) return race();
        const auto race_if_short = [&] {
            b_.unlikely_branch(b_.less(agent_lists_.size_of(list), wanted), race);
        };
        draws_.alike({[&] { sample(members, weight, wanted, list); }, race_if_short});
    });
    chosen.around = members.around;
    return chosen;
}

}  // namespace shoal::check
