#include "check/queries/random_picks.hpp"

#include "base/result_constants.hpp"
#include "ir/effects.hpp"

namespace shoal::check {

// The pets near a point have no entries short of their whole tables, and a short list is soon scanned.
bool RandomPicks::suits_sampling(const Set& members) const {
    return members.is_widespread() || members.base == Set::Base::neighbors ||
           entries_.is_square_of_patches(members);
}

// Draws entries with replacement, and runs the body for those that pass the filters, until it breaks.
// The caller follows this with a scan, for when the tries run out.
void RandomPicks::sample(const Set& members, Reg tries, const Visit& body) {
    const Regs origin = set_loops_.origin_for(members);
    b_.repeat(tries, [&](Reg, Reg attempt) {
        const Reg key = draws_.key(attempt);
        // A random filter must give each candidate the same answer here as in the scan.
        const auto as_in_the_scan = draws_.same_as_next();
        entries_.draw(members, key, [&](const Agent& entry) { set_loops_.if_member(members, entry, origin, body); });
    });
}

Value RandomPicks::scan_for_one(const Set& members) {
    if (!members.is_widespread())
        return picks_.least(members, [&](const Agent&) { return Picks::Score{b_.number(0), draws_.key()}; });
    const ListId passing = b_.new_list();
    agent_lists_.clear(passing);
    agent_lists_.push_all(passing, members);
    return picks_.random_entry(members, passing);
}

Reg RandomPicks::tries_for_one(const Set& members) {
    const Reg entries = entries_.count(members);
    if (entries_.is_square_of_patches(members))
        return b_.multiply(entries, b_.number(RandomPick::tries_per_nearby_patch));
    const Reg usual = b_.multiply(entries, b_.number(RandomPick::tries_per_member));
    return b_.add(usual, b_.number(RandomPick::extra_tries_for_one));
}

// If all askers can share one scan, then between them they should try no more entries than it visits.
// Whether they can is known only when the rest of their block has been read.
Reg RandomPicks::fewer_if_shared(Reg tries, Reg entries, const ir::Block& scan) {
    const TableId askers = scope_->owner.table;
    if (!askers.exists()) return tries;
    ir::Resources reads;
    for (const Inst& loop : scan) {
        if (!loop.is_loop()) continue;
        const auto is_shared = [&](Reg input) { return b_.info(input).top_level; };
        if (!std::ranges::all_of(ir::inputs_of(program_, loop), is_shared)) return tries;
        if (loop.op == Op::for_list && !program_[loop.list].top_level) return tries;
        reads.merge(ir::effects_of(program_, loop).reads);
    }
    const Reg is_shared = stages_.never_changes(std::move(reads));

    const Inst population{.op = Op::table_size, .table = askers, .snapshot = scope_->is_simultaneous()};
    const Reg share = b_.op(Op::divide, {entries, b_.emit_value(population, ir::Type::number)});
    const Reg fewer = b_.op(Op::min, {tries, b_.add(share, b_.number(RandomPick::extra_tries_for_one))});
    return b_.emit_value({.op = Op::select, .args = {is_shared, fewer, tries}}, ir::Type::number);
}

Value RandomPicks::one(const Set& members) {
    if (!suits_sampling(members)) return scan_for_one(members);
    const Value chosen = picks_.declare_reference(members);
    stages_.serial([&] {
        const Reg tries = b_.declare(tries_for_one(members));
        ir::Block sampling = b_.nested([&] {
            sample(members, b_.read(tries), [&](const Agent& candidate) {
                picks_.assign_reference(chosen, candidate);
                b_.break_loop();
            });
        });
        ir::Block scan = b_.nested([&] {
            const Value found = scan_for_one(members);
            for (std::size_t i = 0; i < found.parts.size(); ++i) b_.assign(chosen.parts[i], found.parts[i]);
        });
        if (members.is_widespread() && !members.filters.empty())
            b_.assign(tries, fewer_if_shared(b_.read(tries), entries_.count(members), scan));
        b_.append(std::move(sampling));
        const Reg has_failed = b_.invert(references_.is_someone(picks_.read_reference(chosen)));
        b_.emit({.op = Op::branch, .args = {has_failed}, .unlikely = true, .body = std::move(scan)});
    });
    return picks_.read_reference(chosen);
}

Set RandomPicks::few(const Set& members, Reg wanted) {
    return agent_lists_.subset(members, b_.at_most(b_.number(1), wanted), [&](ListId list) {
        if (suits_sampling(members)) push_samples(members, wanted, list);
        b_.branch(b_.less(agent_lists_.size_of(list), wanted), [&] {
            agent_lists_.clear(list);
            agent_lists_.push_all(list, members);
            agent_lists_.keep_random(list, draws_.key(), wanted);
        });
    });
}

// Pushes distinct random members, unless so many are wanted that it would often meet one twice.
void RandomPicks::push_samples(const Set& members, Reg wanted, ListId list) {
    const Reg entries = entries_.count(members);
    const Reg is_few = b_.at_most(wanted, b_.multiply(entries, b_.number(RandomPick::largest_share_to_sample)));
    const Reg tries = b_.multiply(entries, b_.number(RandomPick::tries_per_member));
    sample(members, b_.select(is_few, tries, b_.number(0)), [&](const Agent& candidate) {
        b_.branch(b_.invert(agent_lists_.has(list, candidate)), [&] {
            agent_lists_.push(list, candidate);
            b_.branch(b_.at_most(wanted, agent_lists_.size_of(list)), [&] { b_.break_loop(); });
        });
    });
}

}  // namespace shoal::check
