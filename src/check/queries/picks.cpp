#include "check/queries/picks.hpp"

#include <limits>

#include "base/result_constants.hpp"

namespace shoal::check {
namespace {

// Whether a random pick should sample a few entries before it scans them all. A set that is near a point,
// or that was listed inside a stage, is likely to be small.
bool suits_sampling(const Set& members) {
    const bool is_small_list = members.base == Set::Base::list && members.marks.empty();
    return !is_small_list && (members.base == Set::Base::neighbors || members.local_filter() == nullptr);
}

}  // namespace

void Picks::assign_reference(const Regs& variables, const Set& members, const Agent& agent) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const TableId table = members.tables[i];
        b_.assign(variables[i], table == agent.table ? agent.slot : b_.nobody(table));
    }
}

Value Picks::least(const Set& members, const std::function<Score(const Agent&)>& score_of) {
    const Type type{Kind::reference, members.tables};
    const Regs chosen = b_.declare(conversions_.zero_of(type).parts);
    const Reg least_rank = b_.declare(b_.number(std::numeric_limits<double>::infinity()));
    const Reg least_tie = b_.declare(b_.integer(INT64_MAX));
    stages_.serial([&] {
        set_loops_.for_each(members, [&](const Agent& candidate) {
            const Score score = score_of(candidate);
            const Reg to_beat = b_.read(least_rank);
            const Reg is_tied = b_.equal(score.rank, to_beat);
            const Reg wins_tie = b_.both(is_tied, b_.less(score.tie, b_.read(least_tie)));
            b_.branch(b_.either(b_.less(score.rank, to_beat), wins_tie), [&] {
                b_.assign(least_rank, score.rank);
                b_.assign(least_tie, score.tie);
                assign_reference(chosen, members, candidate);
            });
        });
    });
    return {type, b_.read(chosen)};
}

// Dead entries count too.
Reg Picks::count_entries(const Set& members, TableId table) {
    Inst size{.op = Op::table_size, .table = table, .snapshot = scope_->is_simultaneous()};
    if (members.base == Set::Base::list) size = {.op = Op::list_size, .list = members.list};
    if (members.base == Set::Base::neighbors)
        size = {.op = Op::neighbor_count, .directions = members.directions};
    return b_.emit_value(std::move(size), ir::Type::number);
}

Reg Picks::count_entries(const Set& members) {
    Reg entries = count_entries(members, members.tables.front());
    if (members.base != Set::Base::table) return entries;
    for (std::size_t i = 1; i < members.tables.size(); ++i)
        entries = b_.add(entries, count_entries(members, members.tables[i]));
    return entries;
}

Reg Picks::entry_at(const Set& members, TableId table, Reg index) {
    Inst entry{
        .op = Op::table_member, .args = {index}, .table = table, .snapshot = scope_->is_simultaneous()};
    if (members.base == Set::Base::list) {
        entry.op = Op::list_member;
        entry.list = members.list;
    } else if (members.base == Set::Base::neighbors) {
        entry = {.op = Op::neighbor, .args = {members.patch, index}, .directions = members.directions};
    }
    return b_.emit_value(std::move(entry), ir::Type::integer, table);
}

// Draws entries with replacement, and runs the body for those that pass the filters, until it breaks.
// The caller follows this with a scan, for when the tries run out.
void Picks::sample(const Set& members, Reg tries, const Visit& body) {
    const Regs origin = set_loops_.origin_for(members);
    const Reg entries = b_.op(Op::to_integer, {count_entries(members)});
    b_.repeat(tries, [&](Reg, Reg attempt) {
        Reg index = b_.op(Op::below, {draws_.key(attempt), entries});
        // A random filter must give each candidate the same answer here as in the scan.
        const auto as_in_the_scan = draws_.same_as_next();
        for (const TableId table : members.tables) {
            const Agent candidate{table, entry_at(members, table, index)};
            b_.branch(b_.is_someone(candidate.slot),
                      [&] { set_loops_.if_member(members, candidate, origin, body); });
            if (members.base == Set::Base::table)
                index = b_.subtract(index, b_.op(Op::to_integer, {count_entries(members, table)}));
        }
    });
}

Value Picks::random_one(const Set& members) {
    const auto scan = [&] {
        return least(members, [&](const Agent&) { return Score{b_.number(0), draws_.key()}; });
    };
    if (!suits_sampling(members)) return scan();
    const Type type{Kind::reference, members.tables};
    const Regs chosen = b_.declare(conversions_.zero_of(type).parts);
    stages_.serial([&] {
        const Reg entries = count_entries(members);
        const Reg usual_tries = b_.multiply(entries, b_.number(RandomPick::tries_per_member));
        const Reg tries = b_.add(usual_tries, b_.number(RandomPick::extra_tries_for_one));
        sample(members, tries, [&](const Agent& candidate) {
            assign_reference(chosen, members, candidate);
            b_.break_loop();
        });
        b_.branch(b_.invert(references_.is_someone({type, b_.read(chosen)})), [&] {
            const Value found = scan();
            for (std::size_t i = 0; i < chosen.size(); ++i) b_.assign(chosen[i], found.parts[i]);
        });
    });
    return {type, b_.read(chosen)};
}

Set Picks::random_few(const Set& members, Reg wanted) {
    return agent_lists_.subset(members, b_.at_most(b_.number(1), wanted), [&](ListId list) {
        const Reg found = b_.declare(b_.number(0));
        if (suits_sampling(members)) push_samples(members, wanted, list, found);
        b_.branch(b_.less(b_.read(found), wanted), [&] {
            agent_lists_.clear(list);
            set_loops_.for_each(members, [&](const Agent& candidate) {
                const Reg rank = draws_.fraction();
                agent_lists_.push(list, candidate, rank, agents_.id_of(candidate));
            });
            agent_lists_.keep_first(list, wanted);
        });
    });
}

// Pushes distinct random members, and counts them in the variable `found`. Each is compared with all that
// came before, so it tries only if `wanted` is at most the root of the number of entries.
void Picks::push_samples(const Set& members, Reg wanted, ListId list, Reg found) {
    const Reg entries = count_entries(members);
    const Reg is_wanted = b_.at_most(b_.number(1), wanted);
    const Reg is_few = b_.both(is_wanted, b_.at_most(b_.multiply(wanted, wanted), entries));
    const Reg tries = b_.multiply(entries, b_.number(RandomPick::tries_per_member));
    sample(members, b_.select(is_few, tries, b_.number(0)), [&](const Agent& candidate) {
        const Reg is_new = b_.declare(b_.boolean(true));
        set_loops_.for_each_entry(list, {candidate.table}, [&](const Agent& taken) {
            b_.branch(b_.equal(taken.slot, candidate.slot), [&] { b_.assign(is_new, b_.boolean(false)); });
        });
        b_.branch(b_.read(is_new), [&] {
            agent_lists_.push(list, candidate);
            b_.accumulate(found, b_.number(1));
            b_.branch(b_.at_most(wanted, b_.read(found)), [&] { b_.break_loop(); });
        });
    });
}

}  // namespace shoal::check
