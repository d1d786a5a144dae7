#include "check/queries/set_loops.hpp"

#include <functional>

namespace shoal::check {

Regs SetLoops::origin_for(const Set& members) {
    if (!members.around.empty()) return members.around;
    const std::optional<Agent>& asker = scope_->self;
    return asker ? agents_.position_of(*asker) : members.named_around;
}

void SetLoops::for_each(const Set& members, const Visit& body) {
    // An index can search a table, but not a list.
    if (members.base == Set::Base::list && members.is_long_list && members.local_filter() != nullptr)
        return for_each(members.by_marks(), body);
    const Regs origin = origin_for(members);
    if (members.base == Set::Base::list) {
        const FieldId mark = members.marks.size() == 1 ? members.marks.begin()->second : FieldId();
        const auto visit = [&](const Agent& entry) { if_member(members, entry, origin, body); };
        return for_each_entry(members.list, members.tables, visit, mark);
    }
    for (const TableId table : members.tables) for_each_in_table(members, table, origin, body);
}

void SetLoops::for_each_in_table(const Set& members, TableId table, const Regs& origin, const Visit& body) {
    const Agent candidate{table, b_.fresh(ir::Type::integer, table)};
    Inst loop{.op = Op::for_table, .table = table, .snapshot = scope_->is_simultaneous()};
    if (members.base == Set::Base::neighbors) {
        loop = {.op = Op::for_neighbors, .args = {members.patch}, .directions = members.directions};
    } else if (const Filter* local = members.local_filter()) {
        const Reg reach = reach_of(*local);
        loop.op = Op::for_nearby;
        loop.args = local->centre;
        loop.args.insert(loop.args.begin(), reach);
        if (program_[table].is_mobile())
            loop.grid = b_.grid({table, reach, local->kind == Filter::Kind::here});
        loop.round =
            local->kind == Filter::Kind::radius && program_.world.topology.metric != Metric::chebyshev;
    } else if (members.equality) {
        loop.op = Op::for_matches;
        loop.field = members.equality->field;
        loop.args = find_matches(members, *members.equality);
    }
    loop.results = {candidate.slot};
    loop.body = b_.nested([&] { if_member(members, candidate, origin, body); });
    b_.emit(std::move(loop));
}

Regs SetLoops::find_matches(const Set& members, const Equality& equality) {
    const Inst search{.op = Op::find_matches,
                      .results = {b_.fresh(ir::Type::integer), b_.fresh(ir::Type::number)},
                      .args = {equality.key},
                      .table = members.tables.front(),
                      .field = equality.field,
                      .snapshot = scope_->is_simultaneous()};
    b_.emit(search);
    return search.results;
}

Reg SetLoops::reach_of(const Filter& local) {
    if (local.kind == Filter::Kind::here) return b_.number(0);
    const bool is_squared =
        local.kind == Filter::Kind::radius && program_.world.topology.metric == Metric::euclidean_squared;
    return is_squared ? b_.op(Op::sqrt, {local.amount}) : local.amount;
}

void SetLoops::for_each_entry(ListId list, const std::vector<TableId>& tables, const Visit& body,
                              FieldId mark) {
    Inst loop{.op = Op::for_list,
              .list = list,
              .tables = tables,
              .mark = mark,
              .snapshot = scope_->is_simultaneous()};
    for (const TableId table : tables) loop.results.push_back(b_.fresh(ir::Type::integer, table));
    loop.body = b_.nested([&] { references_.for_agent({{Kind::reference, tables}, loop.results}, body); });
    b_.emit(std::move(loop));
}

void SetLoops::if_member(const Set& members, const Agent& candidate, const Regs& origin, const Visit& body) {
    const auto inside = scope_.enter_query(candidate, origin);
    const auto own_draws = draws_.keyed_by(agents_.id_of(candidate));

    // The filters that cannot fail go first, as one test. Each `where` then guards the next.
    Reg is_in = b_.boolean(true);
    std::vector<const Expr*> conditions;
    const Filter* listed = nullptr;
    for (const Filter& filter : members.filters) {
        if (filter.kind == Filter::Kind::where) {
            conditions.push_back(filter.condition);
        } else if (filter.kind == Filter::Kind::listed) {
            listed = &filter;
        } else {
            is_in = b_.both(is_in, passes(filter, members, candidate));
        }
    }
    const std::function<void(std::size_t)> test_from = [&](std::size_t n) {
        if (n == conditions.size()) return body(candidate);
        b_.branch(operands_.condition(*conditions[n]), [&] { test_from(n + 1); });
    };
    b_.branch(is_in, [&] {
        const Reg is_listed = listed != nullptr ? passes(*listed, members, candidate) : b_.boolean(true);
        b_.branch(is_listed, [&] { test_from(0); });
    });
}

Reg SetLoops::passes(const Filter& filter, const Set& members, const Agent& candidate) {
    switch (filter.kind) {
        case Filter::Kind::without:
            if (filter.agent.table != candidate.table || filter.agent.unborn) return b_.boolean(true);
            return b_.invert(b_.equal(candidate.slot, filter.agent.slot));
        case Filter::Kind::marked: return agents_.load(candidate, members.marks.at(candidate.table));
        case Filter::Kind::listed: {
            const Inst test{
                .op = Op::list_has, .args = {candidate.slot}, .table = candidate.table, .list = members.list};
            return b_.emit_value(test, ir::Type::boolean);
        }
        case Filter::Kind::here: return b_.equal(agents_.patch_under(candidate), filter.amount);
        default: break;
    }
    const Regs offset = geometry_.offset(filter.centre, agents_.position_of(candidate));
    if (filter.kind == Filter::Kind::cone) {
        const std::vector<Value> args = {vector_value(offset), vector_value(filter.facing),
                                         number_value(filter.amount)};
        return expression_lowering_.call_prelude("core-in-cone", args).reg();
    }
    if (filter.kind == Filter::Kind::radius) {
        const Reg rank = geometry_.rank_of(offset);
        const bool squares = program_.world.topology.metric == Metric::euclidean;
        return b_.at_most(rank, squares ? b_.multiply(filter.amount, filter.amount) : filter.amount);
    }
    Inst test{.op = Op::in_square, .args = {filter.amount}};
    test.args.insert(test.args.end(), offset.begin(), offset.end());
    return b_.emit_value(std::move(test), ir::Type::boolean);
}

}  // namespace shoal::check
