#include "check/queries/random_picks.hpp"

#include "base/result_constants.hpp"
#include "ir/effects.hpp"

namespace shoal::check {

// The pets near a point have no entries short of their whole tables, and a short list is soon scanned.
bool RandomPicks::suits_sampling(const Set& members) const {
    return members.is_widespread() || members.base == Set::Base::neighbors ||
           entries_.is_square_of_patches(members);
}

bool RandomPicks::never_misses(const Set& members) const {
    const auto& axes = program_.world.topology.axes;
    const bool is_torus = axes[0].edge == Edge::wrap && axes[1].edge == Edge::wrap;
    if (!members.filters.empty() || !program_[members.tables.front()].is_patches()) return false;
    return members.base == Set::Base::table || (members.base == Set::Base::neighbors && is_torus);
}

bool RandomPicks::is_by_id(const Set& members) const {
    return members.equality && members.equality->field == program_[members.tables.front()].id;
}

// Draws entries with replacement, and runs the body for those that pass the filters, until it breaks.
// The caller follows this with a scan, for when the tries run out.
void RandomPicks::sample(const Set& members, Reg tries, const Visit& body) {
    const Regs origin = set_loops_.origin_for(members);
    const SetEntries::Range range = entries_.range_of(members);
    const bool may_be_empty = members.is_widespread() && !program_[members.tables.front()].is_patches();
    if (may_be_empty) tries = b_.select(b_.less(b_.number(0), range.count), tries, b_.number(0));
    const Reg attempt = b_.fresh(ir::Type::integer);
    Inst loop{
        .op = Op::repeat, .results = {b_.fresh(ir::Type::number), attempt}, .args = {tries}, .bounded = true};
    loop.body = b_.nested([&] {
        const Reg key = draws_.key(attempt);
        // A random filter must give each candidate the same answer here as in the scan.
        const auto as_in_the_scan = draws_.same_as_next();
        entries_.draw(members, range, key,
                      [&](const Agent& entry) { set_loops_.if_member(members, entry, origin, body); });
    });
    b_.emit(std::move(loop));
}

Value RandomPicks::scan_for_one(const Set& members) {
    if (!members.is_widespread() || is_by_id(members))
        return picks_.least(members, [&](const Agent&) { return Picks::Score{b_.number(0), draws_.key()}; });
    const ListId passing = b_.new_list();
    agent_lists_.clear(passing);
    agent_lists_.push_all(passing, members);
    return picks_.random_entry(members, passing);
}

Reg RandomPicks::tries_for_one(const Set& members) {
    const Reg entries = entries_.range_of(members).count;
    if (entries_.is_square_of_patches(members))
        return b_.multiply(entries, b_.number(RandomPick::tries_per_nearby_patch));
    const Reg usual = b_.multiply(entries, b_.number(RandomPick::tries_per_member));
    return b_.add(usual, b_.number(RandomPick::extra_tries_for_one));
}

// Between them, the askers should try no more entries than one pass over them all would visit.
Reg RandomPicks::fair_share_of_tries(const Set& members) {
    const Inst askers{
        .op = Op::table_size, .table = scope_->owner.table, .snapshot = scope_->is_simultaneous()};
    const Reg share =
        b_.op(Op::divide, {entries_.range_of(members).count, b_.emit_value(askers, ir::Type::number)});
    return b_.op(Op::min,
                 {tries_for_one(members), b_.add(share, b_.number(RandomPick::extra_tries_for_one))});
}

// Whether all the askers of a block can share one scan. That is known only once the rest of it has been read.
Reg RandomPicks::can_be_shared(const ir::Block& scan) {
    ir::Resources reads;
    for (const Inst& loop : scan) {
        if (!loop.is_loop()) continue;
        const auto is_shared = [&](Reg input) { return b_.info(input).top_level; };
        if (!std::ranges::all_of(ir::inputs_of(program_, loop), is_shared)) return {};
        if (loop.op == Op::for_list && !program_[loop.list].top_level) return {};
        reads.merge(ir::effects_of(program_, loop).reads);
    }
    return stages_.never_changes(std::move(reads));
}

void RandomPicks::sample_one(const Set& members, Reg tries, const Value& chosen) {
    sample(members, tries, [&](const Agent& candidate) {
        picks_.assign_reference(chosen, candidate);
        b_.break_loop();
    });
}

void RandomPicks::if_nobody(const Value& chosen, ir::Block code, bool is_unlikely) {
    const Reg is_nobody = b_.invert(references_.is_someone(picks_.read_reference(chosen)));
    b_.emit({.op = Op::branch, .args = {is_nobody}, .unlikely = is_unlikely, .body = std::move(code)});
}

void RandomPicks::sample_then_scan(const Set& members, const Value& chosen) {
    const Reg tries = b_.declare(tries_for_one(members));
    ir::Block sampling = b_.nested([&] { sample_one(members, b_.read(tries), chosen); });
    ir::Block scan = b_.nested([&] {
        const Value found = scan_for_one(members);
        for (std::size_t i = 0; i < found.parts.size(); ++i) b_.assign(chosen.parts[i], found.parts[i]);
    });
    const bool may_be_rare =
        members.is_widespread() && !members.filters.empty() && scope_->owner.table.exists();
    if (const Reg is_shared = may_be_rare ? can_be_shared(scan) : Reg(); is_shared.exists()) {
        const Inst choice{.op = Op::select,
                          .args = {is_shared, fair_share_of_tries(members), b_.read(tries)}};
        b_.assign(tries, b_.emit_value(choice, ir::Type::number));
    }
    b_.append(std::move(sampling));
    if_nobody(chosen, std::move(scan), /*is_unlikely=*/true);
}

// An index of a field takes a pass to build, so the whole table is tried first.
Value RandomPicks::one(const Set& members) {
    if (!suits_sampling(members) || is_by_id(members)) return scan_for_one(members);
    const Value chosen = picks_.declare_reference(members);
    Set whole = members;
    whole.equality.reset();
    stages_.serial([&] {
        if (never_misses(members)) {
            const auto choose = [&](const Agent& entry) { picks_.assign_reference(chosen, entry); };
            return entries_.draw(members, entries_.range_of(members), draws_.key(), choose);
        }
        if (!members.equality || !members.is_widespread() || !scope_->owner.table.exists())
            return sample_then_scan(whole, chosen);
        sample_one(whole, fair_share_of_tries(whole), chosen);
        if_nobody(chosen, b_.nested([&] { sample_then_scan(members, chosen); }), /*is_unlikely=*/false);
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
    const Reg entries = entries_.range_of(members).count;
    const Reg is_few =
        b_.at_most(wanted, b_.multiply(entries, b_.number(RandomPick::largest_share_to_sample)));
    const Reg tries = b_.multiply(entries, b_.number(RandomPick::tries_per_member));
    sample(members, b_.select(is_few, tries, b_.number(0)), [&](const Agent& candidate) {
        b_.branch(b_.invert(agent_lists_.has(list, candidate)), [&] {
            agent_lists_.push(list, candidate);
            b_.branch(b_.at_most(wanted, agent_lists_.size_of(list)), [&] { b_.break_loop(); });
        });
    });
}

}  // namespace shoal::check
