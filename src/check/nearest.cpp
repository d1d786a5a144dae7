// Choosing members by distance.
#include "check/checker.hpp"

namespace shoal::check {
namespace {

bool has_tree(const Set& members) {
    return members.base == ir::Over::table && members.local_filter() == nullptr;
}

bool can_turn_down(const Filter& filter) {
    return filter.kind != Filter::Kind::without;
}

}  // namespace

Value Checker::nearest_of(const Set& members) {
    if (has_tree(members) || !members.marks.empty()) {
        const int list = b_.new_list();
        in_region([&] {
            b_.add({.op = Op::clear, .index = list});
            push_nearest(members, b_.number(1), list);
        });
        Value nearest{{Kind::reference, members.tables}};
        for (const int table : members.tables) {
            Inst first{.op = Op::member,
                       .args = {b_.integer(0)},
                       .table = table,
                       .index = list,
                       .source = ir::Over::list,
                       .frozen = context_.is_simultaneous()};
            nearest.parts.push_back(b_.add_with_result(std::move(first), ir::Type::integer, table));
        }
        return nearest;
    }
    return best(members, [&](const Agent& candidate) {
        return std::pair(rank_of(offset(context_.origin, position_of(candidate))), id_of(candidate));
    });
}

Set Checker::without_self_for_nearest(Set members, Location where) {
    if (!members.around.empty()) return members;
    if (members.named_around.empty()) current_agent(where, "`nearest`");
    leave_out_self(members);
    return members;
}

void Checker::push_nearest(const Set& members, Reg wanted, int list) {
    const auto scan = [&] {
        visit(members, [&](const Agent& candidate) {
            push(list, candidate, rank_of(offset(context_.origin, position_of(candidate))), id_of(candidate));
        });
    };
    if (has_tree(members) && std::ranges::none_of(members.filters, can_turn_down)) {
        for (const int table : members.tables) push_closest(members, table, {b_.number(0), wanted}, list);
        if (members.tables.size() == 1) return;
    } else if (has_tree(members) || (!members.marks.empty() && members.local_filter() == nullptr)) {
        const int first_site = draw_sites_;
        b_.branch(search_gives_up(members, wanted, list), [&] {
            draw_sites_ = first_site;
            b_.add({.op = Op::clear, .index = list});
            scan();
        });
    } else {
        scan();
    }
    b_.add({.op = Op::keep, .args = {wanted}, .index = list});
}

// Meeting an agent in order of distance costs what a scan of hundreds does. So when few pass the filters, the
// search gives way to a scan.
Reg Checker::search_gives_up(const Set& members, Reg wanted, int list) {
    constexpr double scanned_for_each_met = 1024;
    constexpr double always_met = 8;
    constexpr double shortest_list_to_search = 200;
    const Reg places = places_in(members);
    const Reg patience =
        b_.add(b_.multiply(places, b_.number(1 / scanned_for_each_met)), b_.number(always_met));
    const Reg gave_up = b_.declare(
        members.marks.empty() ? b_.boolean(false) : b_.less(places, b_.number(shortest_list_to_search)));
    for (const int table : members.tables) {
        b_.branch(b_.invert(b_.read(gave_up)), [&] {
            b_.assign(gave_up, push_in_batches(by_marks(members), table, wanted, patience, list));
        });
    }
    return b_.read(gave_up);
}

// Takes the table's agents in order of distance, in growing batches, until enough have passed the filters.
// Says whether it stopped short, having met more than `patience`.
Reg Checker::push_in_batches(const Set& members, int table, Reg wanted, Reg patience, int list) {
    const Regs origin = origin_for(members);
    const Set batch{.base = ir::Over::list, .tables = {table}, .index = b_.new_list()};
    const Reg found = b_.declare(b_.number(0));
    const Reg seen = b_.declare(b_.number(0));
    const Reg stopped_short = b_.declare(b_.boolean(false));
    const auto stop_if = [&](Reg done) { b_.branch(done, [&] { b_.enough(); }); };
    const Reg endless = b_.number(std::numeric_limits<double>::infinity());
    b_.repeat(b_.select(b_.at_most(b_.number(1), wanted), endless, b_.number(0)), [&](Reg, Reg) {
        const Reg from = b_.read(seen);
        b_.branch(b_.less(patience, from), [&] {
            b_.assign(stopped_short, b_.boolean(true));
            b_.enough();
        });
        const Reg more = b_.multiply(b_.add(from, wanted), b_.number(3));
        b_.add({.op = Op::clear, .index = batch.index});
        push_closest(members, table, {from, b_.add(from, more)}, batch.index);
        visit_list(batch.index, {table}, [&](const Agent& near) {
            admit(members, near, origin, [&](const Agent& candidate) {
                push(list, candidate, rank_of(offset(origin, position_of(candidate))), id_of(candidate));
                b_.accumulate(found, b_.number(1));
                stop_if(b_.at_most(wanted, b_.read(found)));
            });
        });
        b_.accumulate(seen, more);
        stop_if(b_.either(b_.at_most(wanted, b_.read(found)), b_.less(places_in(batch), more)));
    });
    return b_.read(stopped_short);
}

void Checker::push_closest(const Set& members, int table, std::pair<Reg, Reg> places, int list) {
    Reg skipped = b_.nobody(table);
    for (const Filter& filter : members.filters) {
        if (!can_turn_down(filter) && filter.agent.table == table && !filter.agent.unborn)
            skipped = filter.agent.slot;
    }
    Inst closest{.op = Op::closest,
                 .args = {places.first, places.second, skipped},
                 .table = table,
                 .index = list,
                 .frozen = context_.is_simultaneous(),
                 .is_batch = std::ranges::any_of(members.filters, can_turn_down)};
    std::ranges::copy(origin_for(members), std::back_inserter(closest.args));
    if (table != ir::patch_table) closest.grid = b_.grid({table});
    b_.add(std::move(closest));
}

}  // namespace shoal::check
