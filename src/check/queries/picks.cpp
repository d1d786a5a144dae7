#include "check/queries/picks.hpp"

#include <limits>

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

Value Picks::least(const Set& members, const std::function<Score(const Agent&)>& score_of) {
    const Value chosen = declare_reference(members);
    const Reg least_rank = b_.declare(b_.number(std::numeric_limits<double>::infinity()));
    const Reg least_tie = b_.declare(b_.integer(INT64_MAX));
    stages_.serial([&] {
        set_loops_.for_each(members, [&](const Agent& candidate) {
            const Score score = score_of(candidate);
            const bool all_tie = b_.info(score.rank).constant == ir::word_of(0);
            const Reg to_beat = all_tie ? score.rank : b_.read(least_rank);
            const Reg is_less = b_.less(score.rank, to_beat);
            if (!all_tie) b_.assign(least_rank, b_.select(is_less, score.rank, to_beat));

            // In a long pass few get past the first test, and only they need a tie-break, which may be a draw.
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

// A long pass is kept free of draws, which differ between askers, so that all askers may be able to share it.
Value Picks::least_or_random_equal(const Set& members, const std::function<Reg()>& rank_of) {
    if (!members.is_widespread() || b_.at_top_level()) {
        return least(members, [&](const Agent&) {
            const Reg rank = rank_of();
            return Score{rank, draws_.key()};
        });
    }
    const ListId equals = b_.new_list();
    const Reg least_rank = b_.declare(b_.number(std::numeric_limits<double>::infinity()));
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
