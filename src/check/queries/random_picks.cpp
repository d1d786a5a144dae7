#include "check/queries/random_picks.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {

// The pets near a point have no entries short of their whole tables, and a short list is soon scanned.
bool RandomPicks::suits_sampling(const Set& members) const {
    const bool has_own_entries = members.base != Set::Base::table && members.base != Set::Base::list;
    return members.is_widespread() || has_own_entries || entries_.is_square_of_patches(members);
}

// One draw finds a member, if there is any.
bool RandomPicks::never_misses(const Set& members) const {
    const auto& axes = program_.world.topology.axes;
    const bool is_torus = axes[0].edge == Edge::wrap && axes[1].edge == Edge::wrap;
    if (!members.filters.empty()) return false;
    if (members.base == Set::Base::links || members.base == Set::Base::tile) return true;
    if (!program_[members.tables.front()].is_patches()) return false;
    return members.base == Set::Base::table || (members.base == Set::Base::neighbors && is_torus);
}

bool RandomPicks::is_by_id(const Set& members) const {
    return members.equality && members.equality->field == program_[members.tables.front()].id;
}

void RandomPicks::sample(const Set& members, Tries tries, const Visit& body) {
    const Regs origin = set_loops_.origin_for(members);
    const SetEntries::Range range = entries_.range_of(members);
    const bool is_of_a_list = members.base == Set::Base::items || members.base == Set::Base::places;
    const bool may_be_empty =
        is_of_a_list || (members.is_widespread() && !program_[members.tables.front()].is_patches());
    if (may_be_empty) tries.count = b_.select(b_.less(b_.number(0), range.count), tries.count, b_.number(0));
    const Reg attempt = b_.fresh(ir::Type::integer);
    Inst loop{.op = Op::repeat,
              .results = {b_.fresh(ir::Type::number), attempt},
              .args = {tries.count},
              .bounded = true};
    loop.body = b_.nested([&] {
        const Reg key = draws_.key(tries.are_early ? b_.subtract(b_.integer(-1), attempt) : attempt);
        // A random filter must give each candidate the same answer here as in the scan.
        const auto as_in_the_scan = draws_.same_as_next();
        entries_.draw(members, range, key,
                      [&](const Agent& entry) { set_loops_.if_member(members, entry, origin, body); });
    });
    b_.emit(std::move(loop));
}

Value RandomPicks::scan_for_one(const Set& members) {
    if ((!members.is_widespread() && !members.may_repeat) || is_by_id(members))
        return picks_.least(members, [&](const Agent&) { return Picks::Score{b_.number(0), draws_.key()}; });
    const ListId passing = b_.new_list();
    agent_lists_.fill(passing, members);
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
    if (!scope_->owner.table.exists()) return b_.number(RandomPick::early_tries_in_a_loop);
    const Inst askers{
        .op = Op::table_size, .table = scope_->owner.table, .snapshot = scope_->is_simultaneous()};
    const Reg share =
        b_.op(Op::divide, {entries_.range_of(members).count, b_.emit_value(askers, ir::Type::number)});
    return b_.op(Op::min,
                 {tries_for_one(members), b_.add(share, b_.number(RandomPick::extra_tries_for_one))});
}

// A pool or an index takes a pass to build, so the whole set is tried a few times first.
void RandomPicks::try_early(const Set& members, const Pick& pick, const Action& otherwise) {
    const Set whole = members.without_equality();
    {
        const auto as_in_the_later_tries = draws_.same_as_next();
        const Reg tries = b_.multiply(fair_share_of_tries(whole), pick.wanted);
        pick.sample(whole, {tries, /*are_early=*/true});
    }
    b_.branch(pick.is_short(), otherwise);
}

// Where few pass, each asker would try much of the set. A pool spares that, if the stage does not change it.
void RandomPicks::through_a_pool(const Set& members, const Pick& pick, const Action& without_pool) {
    std::optional<Pool> pool = sharing_.pool_of(members);
    if (!pool) return without_pool();
    const auto use_the_shorter = [&] {
        b_.append(std::move(pool->filling));
        if (!members.equality) return pick.complete(pool->members);
        const auto use_pool = [&] {
            const auto as_for_the_matches = draws_.same_as_next();
            pick.complete(pool->members);
        };
        const Reg is_shorter =
            b_.less(agent_lists_.size_of(pool->members.list), entries_.range_of(members).count);
        b_.branch(is_shorter, use_pool, [&] { pick.complete(members); });
    };
    stages_.if_unchanged(pool->read, [&] { try_early(members, pick, use_the_shorter); }, without_pool);
}

RandomPicks::Pick RandomPicks::pick_of_one(const Value& chosen) {
    Pick pick{.wanted = b_.number(1)};
    pick.sample = [=, this](const Set& members, Tries tries) {
        sample(members, tries, [&](const Agent& candidate) {
            picks_.assign_reference(chosen, candidate);
            b_.break_loop();
        });
    };
    pick.is_short = [=, this] { return b_.invert(references_.is_someone(picks_.read_reference(chosen))); };
    pick.complete = [=, this](const Set& members) {
        pick.sample(members, {tries_for_one(members)});
        b_.unlikely_branch(pick.is_short(), [&] { b_.assign(chosen.parts, scan_for_one(members).parts); });
    };
    return pick;
}

Value RandomPicks::one(const Set& members) {
    const bool must_scan = !suits_sampling(members) || is_by_id(members);
    if (must_scan && !members.may_repeat) return scan_for_one(members);
    const Value chosen = picks_.declare_reference(members);
    const Pick pick = pick_of_one(chosen);
    const auto without_pool = [&] {
        if (!members.equality || !members.is_widespread() || !scope_->owner.table.exists())
            return pick.complete(members.without_equality());
        try_early(members, pick, [&] { pick.complete(members); });
    };
    const bool is_asked_once = b_.at_top_level();
    stages_.serial([&] {
        if (must_scan) return b_.assign(chosen.parts, scan_for_one(members).parts);
        if (never_misses(members)) {
            const auto choose = [&](const Agent& entry) { picks_.assign_reference(chosen, entry); };
            return entries_.draw(members, entries_.range_of(members), draws_.key(), choose);
        }
        if (is_asked_once) {
            without_pool();
        } else {
            through_a_pool(members, pick, without_pool);
        }
    });
    return picks_.read_reference(chosen);
}

// It samples distinct members, unless so many are wanted that it would often meet one twice.
RandomPicks::Pick RandomPicks::pick_of_few(Reg wanted, ListId list) {
    Pick pick{.wanted = wanted};
    pick.sample = [=, this](const Set& members, Tries tries) {
        const Reg most =
            b_.multiply(entries_.range_of(members).count, b_.number(RandomPick::largest_share_to_sample));
        tries.count = b_.select(b_.at_most(wanted, most), tries.count, b_.number(0));
        sample(members, tries, [&](const Agent& candidate) {
            b_.branch(b_.invert(agent_lists_.has(list, candidate)), [&] {
                agent_lists_.push(list, candidate);
                b_.branch(b_.at_most(wanted, agent_lists_.size_of(list)), [&] { b_.break_loop(); });
            });
        });
    };
    pick.is_short = [=, this] { return b_.less(agent_lists_.size_of(list), wanted); };
    pick.complete = [=, this](const Set& members) {
        const auto scan = [&] {
            agent_lists_.fill(list, members);
            agent_lists_.keep_random(list, draws_.key(), wanted);
        };
        if (!suits_sampling(members) || members.may_repeat) return b_.branch(pick.is_short(), scan);
        pick.sample(members,
                    {b_.multiply(entries_.range_of(members).count, b_.number(RandomPick::tries_per_member))});
        if (members.is_widespread()) {
            b_.unlikely_branch(pick.is_short(), scan);
        } else {
            b_.branch(pick.is_short(), scan);
        }
    };
    return pick;
}

Set RandomPicks::few(const Set& members, Reg wanted) {
    const bool is_asked_once = b_.at_top_level();
    return agent_lists_.subset(members, b_.at_most(b_.number(1), wanted), [&](ListId list) {
        const Pick pick = pick_of_few(wanted, list);
        const auto without_pool = [&] { pick.complete(members); };
        if (is_asked_once || is_by_id(members)) {
            without_pool();
        } else {
            through_a_pool(members, pick, without_pool);
        }
    });
}

}  // namespace shoal::check
