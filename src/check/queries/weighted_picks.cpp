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
    const Wheel wheel{b_.new_list(), sharing_.is_common(members, weight)};
    agent_lists_.clear(wheel.list);
    const auto push = [&](const Agent& member, Reg share) { agent_lists_.push(wheel.list, member, share); };
    if (wheel.is_common) {
        set_loops_.for_each(Sharing::common_part(members),
                            [&](const Agent& member) { push(member, operands_.number(weight, "a weight")); });
    } else {
        for_each_weight(members, weight, push);
    }
    b_.emit({.op = Op::make_wheel, .list = wheel.list});
    return wheel;
}

// Runs the body for each member that is drawn, until it breaks. Returns whether the wheel is empty.
Reg WeightedPicks::spin(const Wheel& wheel, const Set& members, Reg tries,
                        const std::function<void(const Agent&, Reg)>& body) {
    const Regs origin = set_loops_.origin_for(members);
    const Reg is_empty = b_.declare(b_.boolean(false));
    const Reg attempt = b_.fresh(ir::Type::integer);
    Inst loop{
        .op = Op::repeat, .results = {b_.fresh(ir::Type::number), attempt}, .args = {tries}, .bounded = true};
    loop.body = b_.nested([&] {
        const Reg key = draws_.key(attempt);
        for (const TableId table : members.tables) {
            const Regs drawn = {b_.fresh(ir::Type::integer, table), b_.fresh(ir::Type::boolean)};
            b_.emit(
                {.op = Op::spin_wheel, .results = drawn, .args = {key}, .table = table, .list = wheel.list});
            b_.assign(is_empty, drawn[1]);
            b_.branch(drawn[1], [&] { b_.break_loop(); });
            const Agent entry{table, drawn[0]};
            const auto take = [&](const Agent& member) { body(member, attempt); };
            b_.branch(b_.is_someone(entry.slot), [&] {
                if (wheel.is_common) {
                    set_loops_.if_member(members, entry, origin, take);
                } else {
                    take(entry);
                }
            });
        }
    });
    b_.emit(std::move(loop));
    return b_.read(is_empty);
}

// For the draws of a common wheel that are not members.
Reg WeightedPicks::spare_tries(const Wheel& wheel, const Set& members) {
    if (!wheel.is_common) return b_.number(0);
    const Reg usual = b_.multiply(entries_.range_of(members).count, b_.number(RandomPick::spins_per_member));
    return b_.add(usual, b_.number(RandomPick::extra_tries_for_one));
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

// The passes are for when the members have little of the weight, and for finding a weight that is invalid.
void WeightedPicks::pick_from_a_wheel(const Set& members, const Expr& weight, const Value& chosen) {
    const Wheel wheel = make_wheel(members, weight);
    const Reg is_found = b_.declare(b_.boolean(false));
    const Reg tries = b_.add(spare_tries(wheel, members), b_.number(1));
    const Reg is_empty = spin(wheel, members, tries, [&](const Agent& member, Reg) {
        picks_.assign_reference(chosen, member);
        b_.assign(is_found, b_.boolean(true));
        b_.break_loop();
    });
    if (!wheel.is_common) return;
    b_.unlikely_branch(b_.both(b_.invert(is_empty), b_.invert(b_.read(is_found))),
                       [&] { pick_in_two_passes(members, weight, chosen); });
}

Value WeightedPicks::one(const Set& members, const Expr& weight) {
    const Value chosen = picks_.declare_reference(members);
    const bool may_share = sharing_.is_at_stake(members);
    stages_.serial([&] {
        if (may_share) {
            pick_from_a_wheel(members, weight, chosen);
        } else {
            pick_in_two_passes(members, weight, chosen);
        }
    });
    return picks_.read_reference(chosen);
}

// To draw again on meeting a member twice is to draw from the rest. These keep their places ahead of any
// others.
void WeightedPicks::sample(const Set& members, const Expr& weight, Reg wanted, ListId list) {
    const Wheel wheel = make_wheel(members, weight);
    const Reg most = b_.op(Op::min, {wanted, entries_.range_of(members).count});
    const Reg tries = b_.add(b_.multiply(most, b_.number(RandomPick::tries_per_weighted_member)),
                             spare_tries(wheel, members));
    spin(wheel, members, tries, [&](const Agent& member, Reg attempt) {
        b_.branch(b_.invert(agent_lists_.has(list, member)),
                  [&] { agent_lists_.push(list, member, b_.number(-1), attempt); });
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
