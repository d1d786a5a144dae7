#include "check/queries/set_entries.hpp"

namespace shoal::check {

bool SetEntries::is_square_of_patches(const Set& members) const {
    const Filter* local = members.local_filter();
    return members.base == Set::Base::table && program_[members.tables.front()].is_patches() &&
           local != nullptr && local->kind != Filter::Kind::here && members.around.empty();
}

// The agent may be half a patch from the centre of its own, and a distance may have been rounded down.
Reg SetEntries::rings_of_square(const Set& members) {
    const Reg reach = set_loops_.reach_of(*members.local_filter());
    return b_.op(Op::floor, {b_.add(reach, b_.number(0.75))});
}

Reg SetEntries::side_of_square(const Set& members) {
    return b_.add(b_.multiply(rings_of_square(members), b_.number(2)), b_.number(1));
}

SetEntries::Range SetEntries::range_of(const Set& members) {
    if (members.base == Set::Base::links) {
        const Links::Run run = set_loops_.run_of(members);
        return {.count = b_.to_number(run.count), .run = run};
    }
    if (!members.equality || !members.is_widespread()) return {count(members)};
    const Regs found = set_loops_.find_matches(members, *members.equality);
    return {found[1], found[0]};
}

Reg SetEntries::count(const Set& members) {
    if (is_square_of_patches(members)) {
        const Reg side = side_of_square(members);
        Reg fits = b_.boolean(true);
        for (int a = 0; a < 2; ++a) {
            const Reg span = b_.subtract(b_.input(ir::Input::max.plus(a)), b_.input(ir::Input::min.plus(a)));
            fits = b_.both(fits, b_.at_most(side, b_.add(span, b_.number(1))));
        }
        return b_.select(fits, b_.multiply(side, side), b_.number(0));
    }
    Reg entries = count_in(members, members.tables.front());
    if (members.base != Set::Base::table) return entries;
    for (const TableId table : std::span(members.tables).subspan(1))
        entries = b_.add(entries, count_in(members, table));
    return entries;
}

Reg SetEntries::count_in(const Set& members, TableId table) {
    if (members.base == Set::Base::list) return agent_lists_.size_of(members.list);
    if (members.base == Set::Base::items) return b_.to_number(lists_.length(members.items));
    if (members.base == Set::Base::places) return b_.to_number(members.places);
    if (members.base == Set::Base::tile) return b_.to_number(b_.multiply(members.sides[0], members.sides[1]));
    Inst size{.op = Op::table_size, .table = table, .snapshot = scope_->is_simultaneous()};
    if (members.base == Set::Base::neighbors)
        size = {.op = Op::neighbor_count, .directions = members.directions};
    return b_.emit_value(std::move(size), ir::Type::number);
}

Reg SetEntries::at(const Set& members, TableId table, Reg index) {
    if (members.base == Set::Base::list) return agent_lists_.entry_at(members.list, table, index);
    if (members.base == Set::Base::items) return set_loops_.item_at(members, index);
    if (members.base == Set::Base::places) return index;
    Inst entry{
        .op = Op::table_member, .args = {index}, .table = table, .snapshot = scope_->is_simultaneous()};
    if (members.base == Set::Base::neighbors)
        entry = {.op = Op::neighbor, .args = {members.patch, index}, .directions = members.directions};
    return b_.emit_value(std::move(entry), ir::Type::integer, table);
}

void SetEntries::draw(const Set& members, const Range& range, Reg key, const Visit& body) {
    const auto visit = [&](const Agent& entry) {
        b_.branch(b_.is_someone(entry.slot), [&] { body(entry); });
    };
    if (is_square_of_patches(members)) return visit({ir::patch_table, draw_from_square(members, key)});

    if (members.base == Set::Base::tile) return body({ir::patch_table, draw_from_tile(members, key)});
    if (const std::optional<Links::Run>& run = range.run) {
        return b_.branch(b_.less(b_.integer(0), run->count), [&] {
            body(set_loops_.linked_at(members, *run, b_.op(Op::below, {key, run->count})));
        });
    }
    Reg index = b_.op(Op::below, {key, b_.op(Op::to_integer, {range.count})});
    if (members.equality && range.matches.exists()) {
        const Inst match{.op = Op::match_at,
                         .args = {range.matches, index},
                         .table = members.tables.front(),
                         .field = members.equality->field,
                         .snapshot = scope_->is_simultaneous()};
        return visit({match.table, b_.emit_value(match, ir::Type::integer, match.table)});
    }
    for (const TableId table : members.tables) {
        visit({table, at(members, table, index)});
        if (members.base == Set::Base::table)
            index = b_.subtract(index, b_.op(Op::to_integer, {count_in(members, table)}));
    }
}

Reg SetEntries::draw_from_tile(const Set& members, Reg key) {
    const Reg column = b_.op(Op::below, {key, members.sides[0]});
    const Reg row = b_.op(Op::below, {b_.multiply(key, members.sides[0]), members.sides[1]});
    return set_loops_.patch_of_tile(members, column, row);
}

// The upper half of the key's product with the side gives the column, and what is left of it the row.
Reg SetEntries::draw_from_square(const Set& members, Reg key) {
    const Reg side = b_.op(Op::to_integer, {side_of_square(members)});
    const Reg rings = b_.op(Op::to_integer, {rings_of_square(members)});
    const Reg dx = b_.subtract(b_.op(Op::below, {key, side}), rings);
    const Reg dy = b_.subtract(b_.op(Op::below, {b_.multiply(key, side), side}), rings);
    const Reg middle = geometry_.patch_under(members.local_filter()->centre);
    return b_.emit_value({.op = Op::patch_beside, .args = {middle, dx, dy}}, ir::Type::integer,
                         ir::patch_table);
}

}  // namespace shoal::check
