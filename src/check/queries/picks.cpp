#include "check/queries/picks.hpp"

namespace shoal::check {

Value Picks::declare_reference(const Set& members) {
    const Type type{Kind::reference, members.tables};
    return {type, b_.declare(conversions_.zero_of(type).parts)};
}

void Picks::assign_reference(const Value& variables, const Agent& agent) {
    for (std::size_t i = 0; i < variables.parts.size(); ++i) {
        const TableId table = variables.type.tables[i];
        b_.assign(variables.parts[i], table == agent.table ? agent.slot : b_.nobody(table));
    }
}

// It is negative for nobody.
Reg Picks::id_of(const Value& reference) {
    const Reg id = b_.declare(b_.integer(ir::nobody));
    for (std::size_t i = 0; i < reference.parts.size(); ++i) {
        const Agent agent{reference.type.tables[i], reference.parts[i]};
        b_.branch(b_.is_someone(agent.slot), [&] { b_.assign(id, agents_.id_of(agent)); });
    }
    return b_.read(id);
}

Value Picks::least(const Set& members, const std::function<Score(const Agent&)>& score_of) {
    const Value chosen = declare_reference(members);
    const Reg least_rank = b_.declare(b_.infinity());
    const Reg least_tie = b_.declare(b_.integer(INT64_MAX));
    stages_.serial([&] {
        set_loops_.for_each(members, [&](const Agent& candidate) {
            const Score score = score_of(candidate);
            const bool all_tie = b_.info(score.rank).constant == ir::word_of(0);
            const Reg to_beat = all_tie ? score.rank : b_.read(least_rank);
            const Reg is_less = b_.less(score.rank, to_beat);
            if (!all_tie) b_.assign(least_rank, b_.select(is_less, score.rank, to_beat));

            // In a long pass few get past the first test, and only they need a tie-break, which may be a
            // draw.
            b_.branch(b_.at_most(score.rank, to_beat), [&] {
                b_.branch(b_.either(is_less, b_.less(score.tie, b_.read(least_tie))), [&] {
                    b_.assign(least_tie, score.tie);
                    assign_reference(chosen, candidate);
                });
            });
        });
    });
    return read_reference(chosen);
}

// Each member has a random key, and the least key wins a tie. Keys are drawn only when there is one.
Value Picks::least_with_drawn_ties(const Set& members, const std::function<Reg()>& rank_of) {
    const Value chosen = declare_reference(members);
    const Reg least_rank = b_.declare(b_.infinity());
    stages_.serial([&] {
        const Reg stream = draws_.key();
        set_loops_.for_each(members, [&](const Agent& candidate) {
            const Reg rank = rank_of();
            const auto choose = [&] { assign_reference(chosen, candidate); };
            const auto break_tie = [&] {
                const Reg id = agents_.id_of(candidate);
                const Reg rival = id_of(read_reference(chosen));
                const Reg wins = b_.less(b_.op(Op::mix, {stream, id}), b_.op(Op::mix, {stream, rival}));
                b_.branch(b_.either(wins, b_.less(rival, b_.integer(0))), choose);
            };
            const Reg to_beat = b_.read(least_rank);
            const Reg is_less = b_.less(rank, to_beat);
            const Reg is_tied = b_.equal(rank, to_beat);
            b_.assign(least_rank, b_.select(is_less, rank, to_beat));
            b_.branch(is_less, choose);
            b_.unlikely_branch(is_tied, break_tie);
        });
    });
    return read_reference(chosen);
}

// The kth to tie takes over with a chance of 1 in k. A random fraction times k decides that by its whole
// part, and leaves a new random fraction. Eight neighbours use up at most 16 of its 52 bits.
Value Picks::least_with_one_draw(const Set& members, const std::function<Reg()>& rank_of) {
    const Value chosen = declare_reference(members);
    const Reg least_rank = b_.declare(b_.infinity());
    const Reg ties = b_.declare(b_.number(0));
    stages_.serial([&] {
        const Reg fraction = b_.declare(draws_.fraction());
        set_loops_.for_each(members, [&](const Agent& candidate) {
            const Reg rank = rank_of();
            const Reg to_beat = b_.read(least_rank);
            b_.branch(b_.at_most(rank, to_beat), [&] {
                const Reg one = b_.number(1);
                const Reg k = b_.select(b_.less(rank, to_beat), one, b_.add(b_.read(ties), one));
                const Reg product = b_.multiply(b_.read(fraction), k);
                b_.assign(least_rank, rank);
                b_.assign(ties, k);
                b_.assign(fraction, b_.subtract(product, b_.op(Op::floor, {product})));
                b_.branch(b_.less(product, one), [&] { assign_reference(chosen, candidate); });
            });
        });
    });
    return read_reference(chosen);
}

Value Picks::least_or_random_equal(const Set& members, const std::function<Reg()>& rank_of) {
    if (members.base == Set::Base::neighbors) return least_with_one_draw(members, rank_of);
    if (!members.is_widespread() || b_.at_top_level()) return least_with_drawn_ties(members, rank_of);

    // A long pass is kept free of draws, which differ between askers, so that all may be able to share it.
    const ListId equals = b_.new_list();
    const Reg least_rank = b_.declare(b_.infinity());
    agent_lists_.clear(equals);
    set_loops_.for_each(members, [&](const Agent& candidate) {
        const Reg rank = rank_of();
        const Reg to_beat = b_.read(least_rank);
        b_.branch(b_.at_most(rank, to_beat), [&] {
            b_.branch(b_.less(rank, to_beat), [&] { agent_lists_.clear(equals); });
            b_.assign(least_rank, rank);
            agent_lists_.push(equals, candidate);
        });
    });
    return random_entry(members, equals);
}

Value Picks::random_entry(const Set& members, ListId list) {
    const Reg size = b_.op(Op::to_integer, {agent_lists_.size_of(list)});
    const Reg index = b_.op(Op::below, {draws_.key(), size});
    Value entry{{Kind::reference, members.tables}};
    for (const TableId table : members.tables)
        entry.parts.push_back(agent_lists_.entry_at(list, table, index));
    return entry;
}

}  // namespace shoal::check
