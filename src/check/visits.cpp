// Loops over the members of a set, and lists that fix who they are.
#include "check/checker.hpp"

namespace shoal::check {

void Checker::in_region(const Action& write, TableId growing, Reg coming) {
    if (!b_.at_top()) return write();
    Inst region{.op = Op::serial, .args = {coming.exists() ? coming : b_.number(0)}, .table = growing};
    b_.enclose(region, write);
    b_.add(std::move(region));
}

Regs Checker::origin_for(const Set& members) {
    if (!members.around.empty()) return members.around;
    return context_.self ? position_of(*context_.self) : members.named_around;
}

Set Checker::by_marks(Set members) {
    if (members.marks.empty()) return members;
    members.base = Set::Base::table;
    members.filters.push_back({.kind = Filter::Kind::marked});
    return members;
}

void Checker::visit(const Set& members, const Visit& body) {
    if (members.base == Set::Base::list && !members.marks.empty() && members.local_filter() != nullptr) {
        return visit(by_marks(members), body);
    }
    const Regs origin = origin_for(members);
    if (members.base == Set::Base::list) {
        return visit_list(members.list, members.tables,
                          [&](const Agent& member) { admit(members, member, origin, body); });
    }
    for (const TableId table : members.tables) visit_table(members, table, origin, body);
}

void Checker::visit_table(const Set& members, TableId table, const Regs& origin, const Visit& body) {
    const Agent candidate{table, b_.fresh(ir::Type::integer, table)};
    Inst loop{.op = Op::for_table,
              .results = {candidate.slot},
              .table = table,
              .snapshot = context_.is_simultaneous()};
    if (members.base == Set::Base::neighbors) {
        loop = {.op = Op::for_neighbors,
                .results = loop.results,
                .args = {members.patch},
                .directions = members.directions};
    } else if (const Filter* local = members.local_filter()) {
        const bool is_here = local->kind == Filter::Kind::here;
        const bool is_squared = local->kind == Filter::Kind::radius &&
                                program_.world.topology.metric == Metric::euclidean_squared;
        const Reg reach = is_here      ? b_.number(0)
                          : is_squared ? b_.op(Op::sqrt, {local->amount})
                                       : local->amount;
        loop.op = Op::for_nearby;
        loop.args = local->centre;
        loop.args.insert(loop.args.begin(), reach);
        if (program_[table].is_mobile()) loop.grid = b_.grid({table, reach, is_here});
    }
    loop.body = b_.nested([&] { admit(members, candidate, origin, body); });
    b_.add(std::move(loop));
}

void Checker::visit_list(ListId list, const std::vector<TableId>& tables, const Visit& body) {
    Inst loop{.op = Op::for_list, .list = list, .tables = tables, .snapshot = context_.is_simultaneous()};
    for (const TableId table : tables) loop.results.push_back(b_.fresh(ir::Type::integer, table));
    loop.body = b_.nested([&] { for_agent({{Kind::reference, tables}, loop.results}, body); });
    b_.add(std::move(loop));
}

// Makes the candidate the current agent, and runs the body if it passes every filter.
void Checker::admit(const Set& members, const Agent& candidate, const Regs& origin, const Visit& body) {
    const Restore inside(context_);
    context_.mine = std::exchange(context_.self, candidate);
    if (!context_.acting) context_.acting = candidate;
    context_.in_query = context_.query_is_near = true;
    context_.origin = origin;
    context_.path.push_back(id_of(candidate));

    // What cannot fail goes first, as one test.
    Reg is_in = b_.boolean(true);
    std::vector<const Expr*> conditions;
    for (const Filter& filter : members.filters) {
        if (filter.kind == Filter::Kind::where) {
            conditions.push_back(filter.condition);
        } else {
            is_in = b_.both(is_in, passes(filter, members, candidate));
        }
    }
    const std::function<void(std::size_t)> from = [&](std::size_t n) {
        if (n == conditions.size()) return body(candidate);
        b_.branch(condition(*conditions[n]), [&] { from(n + 1); });
    };
    b_.branch(is_in, [&] { from(0); });
}

Reg Checker::passes(const Filter& filter, const Set& members, const Agent& candidate) {
    switch (filter.kind) {
        case Filter::Kind::without:
            if (filter.agent.table != candidate.table || filter.agent.unborn) return b_.boolean(true);
            return b_.invert(b_.equal(candidate.slot, filter.agent.slot));
        case Filter::Kind::marked: return load(candidate, members.marks.at(candidate.table));
        case Filter::Kind::here: return b_.equal(patch_under(candidate), filter.amount);
        default: break;
    }
    const Regs way = offset(filter.centre, position_of(candidate));
    if (filter.kind == Filter::Kind::cone) {
        return call_prelude("core-in-cone",
                            {vector_value(way), vector_value(filter.facing), number_value(filter.amount)})
            .reg();
    }
    if (filter.kind == Filter::Kind::radius) {
        const bool squares = program_.world.topology.metric == Metric::euclidean;
        return b_.at_most(rank_of(way), squares ? b_.multiply(filter.amount, filter.amount) : filter.amount);
    }
    Inst test{.op = Op::in_square, .args = {filter.amount}};
    test.args.insert(test.args.end(), way.begin(), way.end());
    return b_.add_with_result(std::move(test), ir::Type::boolean);
}

void Checker::push(ListId list, const Agent& agent, Reg rank, Reg tie) {
    b_.add({.op = Op::push,
            .args = {agent.slot, rank.exists() ? rank : b_.number(0), tie.exists() ? tie : b_.integer(0)},
            .table = agent.table,
            .list = list});
}

// A list made outside any block also marks its members, so that blocks and indexes can pick them out.
// It stays empty unless `is_wanted`, and then the pets are not even put in order for it.
Set Checker::make_list(const Set& members, Reg is_wanted, const std::function<void(ListId)>& fill) {
    Set listed{.base = Set::Base::list, .tables = members.tables, .list = b_.new_list()};
    listed.named_around = members.around.empty() ? members.named_around : members.around;
    if (b_.at_top()) {
        for (const TableId table : members.tables)
            listed.marks[table] = add_scratch(table, "member", ir::Type::boolean);
    }
    const auto mark_all = [&](bool value) {
        if (listed.marks.empty()) return;
        visit_list(listed.list, listed.tables, [&](const Agent& member) {
            store(member, listed.marks.at(member.table), b_.boolean(value));
        });
    };
    in_region([&] {
        mark_all(false);
        b_.add({.op = Op::clear, .list = listed.list});
    });
    b_.branch(is_wanted, [&] {
        in_region([&] {
            fill(listed.list);
            mark_all(true);
        });
    });
    return listed;
}

Set Checker::fixed(const Set& members) {
    if (members.filters.empty() && members.base != Set::Base::table && members.around.empty()) return members;
    return make_list(members, b_.boolean(true),
                     [&](ListId list) { visit(members, [&](const Agent& member) { push(list, member); }); });
}

}  // namespace shoal::check
