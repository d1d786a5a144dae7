// Choosing members: at random, or by a value.
#include "check/checker.hpp"

namespace shoal::check {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// Whether a set's members can be reached by their places, so that a few may be tried before all are.
bool can_try(const Set& members) {
    const bool is_small_list = members.base == Set::Base::list && members.marks.empty();
    return !is_small_list && (members.base == Set::Base::neighbors || members.local_filter() == nullptr);
}

}  // namespace

Value Checker::pick(const Expr& expr, const Set& members) {
    if (expr.text == "one-of") return one_of(members);
    if (expr.text == "nearest") {
        warn_if_ties_drift(members, expr.where);
        return nearest_of(without_self_for_nearest(members, expr.where));
    }
    return best(members, [&](const Agent&) {
        const Reg value = report(expr, false).reg();
        return std::pair(expr.text == "min-one-of" ? value : b_.op(Op::negate, {value}), draw_key());
    });
}

void Checker::choose_agent(const Regs& variables, const Set& members, const Agent& agent) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
        b_.assign(variables[i], members.tables[i] == agent.table ? agent.slot : b_.nobody(members.tables[i]));
    }
}

// The member with the least rank, and then the least tie-break. One whose rank is NaN is passed over.
Value Checker::best(const Set& members, const std::function<std::pair<Reg, Reg>(const Agent&)>& score) {
    const Type type{Kind::reference, members.tables};
    const Regs chosen = b_.declare(zero_of(type).parts);
    const Reg least_rank = b_.declare(b_.number(infinity));
    const Reg least_tie = b_.declare(b_.integer(INT64_MAX));
    in_region([&] {
        visit(members, [&](const Agent& candidate) {
            const std::pair<Reg, Reg> scored = score(candidate);
            const Reg to_beat = b_.read(least_rank);
            const Reg wins_tie =
                b_.both(b_.equal(scored.first, to_beat), b_.less(scored.second, b_.read(least_tie)));
            b_.branch(b_.either(b_.less(scored.first, to_beat), wins_tie), [&] {
                b_.assign(least_rank, scored.first);
                b_.assign(least_tie, scored.second);
                choose_agent(chosen, members, candidate);
            });
        });
    });
    return {type, b_.read(chosen)};
}

Reg Checker::places_in(const Set& members, TableId table) {
    Inst size{.op = Op::table_size, .table = table, .snapshot = context_.is_simultaneous()};
    if (members.base == Set::Base::list) size = {.op = Op::list_size, .list = members.list};
    if (members.base == Set::Base::neighbors)
        size = {.op = Op::neighbor_count, .directions = members.directions};
    return b_.add_with_result(std::move(size), ir::Type::number);
}

Reg Checker::member_at(const Set& members, TableId table, Reg place) {
    Inst member{.op = members.base == Set::Base::list ? Op::list_member : Op::table_member,
                .args = {place},
                .table = table,
                .snapshot = context_.is_simultaneous()};
    if (members.base == Set::Base::list) member.list = members.list;
    if (members.base == Set::Base::neighbors)
        member = {.op = Op::neighbor, .args = {members.patch, place}, .directions = members.directions};
    return b_.add_with_result(std::move(member), ir::Type::integer, table);
}

Reg Checker::places_in(const Set& members) {
    Reg places = places_in(members, members.tables.front());
    for (std::size_t i = 1; members.base == Set::Base::table && i < members.tables.size(); ++i) {
        places = b_.add(places, places_in(members, members.tables[i]));
    }
    return places;
}

// Runs the body for those of some random members that pass the filters, until it has had enough.
// The filters draw as they will in the scan that follows.
void Checker::try_members(const Set& members, Reg tries, const Visit& body) {
    const Regs origin = origin_for(members);
    const auto whole = [&](Reg number) { return b_.op(Op::to_integer, {number}); };
    const Reg places = whole(places_in(members));
    int next_site = 0;
    b_.repeat(tries, [&](Reg, Reg attempt) {
        Reg place = b_.op(Op::below, {draw_key(attempt), places});
        next_site = draw_sites_;
        for (const TableId table : members.tables) {
            const Agent candidate{table, member_at(members, table, place)};
            b_.branch(b_.is_someone(candidate.slot), [&] { admit(members, candidate, origin, body); });
            if (members.base == Set::Base::table)
                place = b_.subtract(place, whole(places_in(members, table)));
        }
    });
    draw_sites_ = next_site;
}

Value Checker::one_of(const Set& members) {
    const auto scan = [&] {
        return best(members, [&](const Agent&) { return std::pair(b_.number(0), draw_key()); });
    };
    if (!can_try(members)) return scan();
    const Type type{Kind::reference, members.tables};
    const Regs chosen = b_.declare(zero_of(type).parts);
    in_region([&] {
        const Reg tries = b_.add(b_.multiply(places_in(members), b_.number(RandomPick::tries_per_member)),
                                 b_.number(RandomPick::extra_tries_for_one));
        try_members(members, tries, [&](const Agent& candidate) {
            choose_agent(chosen, members, candidate);
            b_.break_loop();
        });
        b_.branch(b_.invert(is_someone({type, b_.read(chosen)})), [&] {
            const Value found = scan();
            for (std::size_t i = 0; i < chosen.size(); ++i) b_.assign(chosen[i], found.parts[i]);
        });
    });
    return {type, b_.read(chosen)};
}

Set Checker::few(const Expr& expr) {
    const Reg wanted =
        b_.op(Op::floor, {number(expr.args[0], fmt::format("the count before `{}`", expr.text))});
    Set members = set(expr.args[1]);
    if (expr.text == "nearest") {
        warn_if_ties_drift(members, expr.where);
        members = without_self_for_nearest(members, expr.where);
    }
    const Reg is_wanted = expr.text == "nearest" ? b_.boolean(true) : b_.at_most(b_.number(1), wanted);
    Set chosen = make_list(members, is_wanted, [&](ListId list) {
        expr.text == "nearest" ? push_nearest(members, wanted, list) : push_random(members, wanted, list);
    });
    chosen.around = members.around;
    return chosen;
}

void Checker::push_random(const Set& members, Reg wanted, ListId list) {
    const Reg found = b_.declare(b_.number(0));
    if (can_try(members)) {
        const Reg places = places_in(members);
        const Reg is_few =
            b_.both(b_.at_most(b_.number(1), wanted), b_.at_most(b_.multiply(wanted, wanted), places));
        const Reg tries =
            b_.select(is_few, b_.multiply(places, b_.number(RandomPick::tries_per_member)), b_.number(0));
        try_members(members, tries, [&](const Agent& candidate) {
            const Reg is_new = b_.declare(b_.boolean(true));
            visit_list(list, {candidate.table}, [&](const Agent& taken) {
                b_.branch(b_.equal(taken.slot, candidate.slot),
                          [&] { b_.assign(is_new, b_.boolean(false)); });
            });
            b_.branch(b_.read(is_new), [&] {
                push(list, candidate);
                b_.accumulate(found, b_.number(1));
                b_.branch(b_.at_most(wanted, b_.read(found)), [&] { b_.break_loop(); });
            });
        });
    }
    b_.branch(b_.less(b_.read(found), wanted), [&] {
        b_.add({.op = Op::clear, .list = list});
        visit(members, [&](const Agent& candidate) { push(list, candidate, draw(), id_of(candidate)); });
        b_.add({.op = Op::keep, .args = {wanted}, .list = list});
    });
}

}  // namespace shoal::check
