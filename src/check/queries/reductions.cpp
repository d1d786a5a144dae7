#include "check/queries/reductions.hpp"

#include <algorithm>

namespace shoal::check {

using ir::Reduction;

Reductions::Totals Reductions::reduce(const Set& members, Reduction kind, const Contribution& contribution,
                                      Count counting) {
    if (stages_.suits_an_ask(members)) return reduce_in_ask(members, kind, contribution, counting);
    return reduce_in_loop(members, kind, contribution, counting);
}

Reductions::Totals Reductions::reduce_in_loop(const Set& members, Reduction kind,
                                              const Contribution& contribution, Count counting) {
    const Reg counter = b_.declare(b_.number(0));
    // The contribution is not lowered yet, so there must be room for a vector.
    Regs variables = b_.declare(Regs(program_.dimensions(), b_.number(ir::identity_of(kind))));
    std::size_t parts = 0;
    stages_.serial([&] {
        set_loops_.for_each(members, [&](const Agent&) {
            const Regs given = contribution();
            parts = given.size();
            if (counting == Count::wanted) b_.accumulate(counter, b_.number(1));
            for (std::size_t i = 0; i < parts; ++i) combine(kind, variables[i], given[i]);
        });
    });
    variables.resize(parts);

    Totals totals;
    if (counting == Count::wanted) totals.count = b_.read(counter);
    totals.parts = b_.read(variables);
    return totals;
}

void Reductions::combine(Reduction kind, Reg total, Reg value) {
    if (kind == Reduction::sum) return b_.accumulate(total, value);
    b_.assign(total, b_.op(kind == Reduction::min ? Op::min : Op::max, {b_.read(total), value}));
}

Reductions::Totals Reductions::reduce_in_ask(const Set& members, Reduction kind,
                                             const Contribution& contribution, Count counting) {
    const auto contribute = [&](Reduction how, int total, Reg value) {
        b_.emit({.op = Op::contribute, .args = {value}, .total = ir::TotalId(total), .reduction = how});
    };
    int parts = 0;
    const auto contribute_all = [&](const Agent&) {
        const Regs given = contribution();
        parts = static_cast<int>(given.size());
        for (int i = 0; i < parts; ++i) contribute(kind, i, given[i]);
        if (counting == Count::wanted) contribute(Reduction::count, parts, b_.number(1));
    };
    const Regs origin = set_loops_.origin_for(members);
    Inst ask = stages_.build_ask(Timing::reduce, members.tables, [&](const Agent& agent) {
        set_loops_.if_member(members, agent, origin, contribute_all);
    });

    Totals totals;
    for (int i = 0; i < parts; ++i) totals.parts.push_back(b_.fresh(ir::Type::number));
    ask.results = totals.parts;
    if (counting == Count::wanted) totals.count = ask.results.emplace_back(b_.fresh(ir::Type::number));
    b_.emit(std::move(ask));
    return totals;
}

Reg Reductions::count_links(const Set& members) {
    const auto degree = [&] { return b_.to_number(set_loops_.run_of(members).count); };
    if (!b_.at_top_level()) return degree();
    const Reg counted = b_.declare(b_.number(0));
    stages_.serial([&] { b_.assign(counted, degree()); });
    return b_.read(counted);
}

Reg Reductions::count(const Set& members) {
    const bool may_hold_nobody =
        members.each && members.each->list.type.item && members.each->list.type.item->kind == Kind::reference;
    if (members.base == Set::Base::places && members.filters.empty() && !may_hold_nobody)
        return b_.to_number(members.places);

    if (members.base == Set::Base::tile && members.filters.empty())
        return b_.to_number(b_.multiply(members.sides[0], members.sides[1]));
    if (members.base == Set::Base::links && members.filters.empty()) return count_links(members);
    Reg counted = b_.number(0);
    // Whole tables, with at most one agent left out, need no loop.
    const bool is_whole = members.base == Set::Base::table && members.filters.size() <= 1 &&
                          std::ranges::all_of(members.filters, &Filter::is_without);
    if (!is_whole) return reduce(members, Reduction::sum, [] { return Regs(); }, Count::wanted).count;

    for (const TableId table : members.tables) {
        Inst population{.op = Op::population, .table = table, .snapshot = scope_->is_simultaneous()};
        counted = b_.add(counted, b_.emit_value(std::move(population), ir::Type::number));
    }
    for (const Filter& without : members.filters) {
        if (!has(members.tables, without.agent.table) || without.agent.unborn) continue;
        const Reg is_counted = references_.is_alive(agents_.reference_to(without.agent, b_.where));
        counted = b_.subtract(counted, b_.select(is_counted, b_.number(1), b_.number(0)));
    }
    return counted;
}

Reg Reductions::any(const Set& members) {
    const bool is_whole =
        (members.base == Set::Base::table || members.base == Set::Base::links) && members.filters.empty();
    if (is_whole || stages_.suits_an_ask(members)) {
        const Reg counted = count(members);
        return b_.less(b_.number(0), counted);
    }
    const Reg found = b_.declare(b_.boolean(false));
    stages_.serial([&] {
        set_loops_.for_each(members, [&](const Agent&) {
            b_.assign(found, b_.boolean(true));
            b_.emit({.op = Op::may_break});
        });
    });
    return b_.read(found);
}

}  // namespace shoal::check
