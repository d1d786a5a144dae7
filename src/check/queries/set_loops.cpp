#include "check/queries/set_loops.hpp"

#include <functional>

namespace shoal::check {

Regs SetLoops::origin_for(const Set& members) {
    if (!members.around.empty() || members.each) return members.around;
    const std::optional<Agent>& asker = scope_->self;
    return asker && !program_[asker->table].is_links() ? agents_.position_of(*asker) : members.named_around;
}

void SetLoops::for_each(const Set& members, const Visit& body) {
    // An index can search a table, but not a list.
    const bool can_search = members.is_long_list && members.order == Set::Order::unordered;
    if (members.base == Set::Base::list && can_search && members.local_filter() != nullptr)
        return for_each(members.by_marks(), body);

    const Regs origin = origin_for(members);
    if (members.patches_to_visit() != nullptr) return for_each_on_patches(members, origin, body);
    if (members.base != Set::Base::table)
        return for_each_unfiltered(members,
                                   [&](const Agent& entry) { if_member(members, entry, origin, body); });
    for (const TableId table : members.tables) for_each_in_table(members, table, origin, body);
}

// For any set but whole tables. The current agent stays as it is.
void SetLoops::for_each_unfiltered(const Set& members, const Visit& body) {
    const TableId table = members.tables.front();
    if (members.base == Set::Base::list) {
        const FieldId mark = members.marks.size() == 1 ? members.marks.begin()->second : FieldId();
        for_each_entry(members.list, members.tables, body, mark);
    } else if (members.base == Set::Base::places) {
        b_.for_places(members.places, [&](Reg place) { body({table, place}); }, members.each->first.exists());
    } else if (members.base == Set::Base::items) {
        b_.for_places(lists_.length(members.items), [&](Reg place) {
            const Reg slot = item_at(members, place);
            b_.branch(b_.is_someone(slot), [&] { body({table, slot}); });
        });
    } else if (members.base == Set::Base::links) {
        const Links::Run run = run_of(members);
        b_.for_places(run.count, [&](Reg place) { body(linked_at(members, run, place)); });
    } else if (members.base == Set::Base::tile) {
        b_.for_places(members.sides[1], [&](Reg row) {
            b_.for_places(members.sides[0],
                          [&](Reg column) { body({table, patch_of_tile(members, column, row)}); });
        });
    } else {
        const Agent patch{table, b_.fresh(ir::Type::integer, table)};
        b_.emit({.op = Op::for_neighbors,
                 .results = {patch.slot},
                 .args = {members.patch},
                 .directions = members.directions,
                 .body = b_.nested([&] { body(patch); })});
    }
}

Agent SetLoops::linked_at(const Set& members, const Links::Run& run, Reg place) {
    const Links::Entry entry = links_.at(run, place);
    return members.tables.front() == entry.link.table ? entry.link : entry.other;
}

Reg SetLoops::patch_of_tile(const Set& members, Reg column, Reg row) {
    return b_.emit_value({.op = Op::patch_beside, .args = {members.patch, column, row}}, ir::Type::integer,
                         ir::patch_table);
}

void SetLoops::for_each_on_patches(const Set& members, const Regs& origin, const Visit& body) {
    const Filter& on = *members.patches_to_visit();
    for_each_unfiltered(*on.patches, [&](const Agent& patch) {
        Set here = members;
        here.filters[&on - members.filters.data()] = {.kind = Filter::Kind::here,
                                                      .amount = patch.slot,
                                                      .centre = geometry_.centre_of_patch(patch.slot)};
        for (const TableId table : members.tables) for_each_in_table(here, table, origin, body);
    });
}

Reg SetLoops::is_entry(const Set& members, const Agent& agent) {
    if (!has(members.tables, agent.table)) return b_.boolean(false);
    if (members.base == Set::Base::table) return b_.boolean(true);
    if (!members.marks.empty()) return passes({.kind = Filter::Kind::marked}, members, agent);
    if (members.base == Set::Base::list && !program_[members.list].top_level)
        return passes({.kind = Filter::Kind::listed}, members, agent);
    if (members.base == Set::Base::links && program_[agent.table].is_breed() && !members.may_repeat)
        return b_.is_someone(links_.find(members.adjacency, members.linked_pet->slot, agent.slot));
    if (members.base == Set::Base::tile) return is_in_tile(members, agent.slot);

    const Reg found = b_.declare(b_.boolean(false));
    for_each_unfiltered(members, [&](const Agent& entry) {
        if (entry.table != agent.table) return;
        b_.branch(b_.equal(entry.slot, agent.slot), [&] { b_.assign(found, b_.boolean(true)); });
    });
    return b_.read(found);
}

Reg SetLoops::is_in_tile(const Set& tile, Reg patch) {
    const Regs corner = geometry_.centre_of_patch(tile.patch);
    const Regs place = geometry_.centre_of_patch(patch);
    Reg is_inside = b_.boolean(true);
    for (int a = 0; a < 2; ++a) {
        const Reg beyond = b_.add(corner[a], b_.to_number(tile.sides[a]));
        is_inside = b_.both(is_inside, b_.both(b_.at_most(corner[a], place[a]), b_.less(place[a], beyond)));
    }
    return is_inside;
}

Value SetLoops::value_at(const Each& each, Reg place) {
    if (!each.first.exists()) return lists_.at(each.list, place);
    return number_value(b_.add(each.first, b_.to_number(place)));
}

void SetLoops::for_each_in_table(const Set& members, TableId table, const Regs& origin, const Visit& body) {
    const Agent candidate{table, b_.fresh(ir::Type::integer, table)};
    Inst loop{.op = Op::for_table, .table = table, .snapshot = scope_->is_simultaneous()};
    if (const Filter* local = members.local_filter()) {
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
    const Value value = members.each ? value_at(*members.each, candidate.slot) : Value();
    const auto inside = members.each ? scope_.enter_each(members.each->name, value)
                                     : scope_.enter_query(members.as_member(candidate), origin);
    const auto own_draws = draws_.keyed_by(agents_.id_of(candidate));

    // The filters that cannot fail go first, as one test. Each `where` then guards the next.
    Reg is_in = value.type.kind == Kind::reference ? references_.is_alive(value) : b_.boolean(true);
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
        case Filter::Kind::only: {
            const auto table = std::ranges::find(members.tables, candidate.table);
            return b_.equal(candidate.slot, filter.slots[table - members.tables.begin()]);
        }
        case Filter::Kind::on:
            return is_entry(*filter.patches, {ir::patch_table, agents_.patch_under(candidate)});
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
