#include "check/queries/sharing.hpp"

namespace shoal::check {
namespace {

std::vector<const Expr*> conditions_of(const Set& members) {
    std::vector<const Expr*> conjuncts;
    for (const Filter& filter : members.filters) {
        if (filter.kind == Filter::Kind::where)
            std::ranges::copy(conjuncts_of(*filter.condition), std::back_inserter(conjuncts));
    }
    return conjuncts;
}

bool has_only_where_and_other(const Set& members) {
    return std::ranges::all_of(members.filters, [](const Filter& filter) {
        return filter.is_without() || filter.kind == Filter::Kind::where;
    });
}

}  // namespace

// A list that was filled inside the stage is the asker's own.
bool Sharing::has_shared_entries(const Set& members) const {
    const bool is_own_list = members.base == Set::Base::list && !program_.lists[members.list].top_level;
    return members.is_widespread() && !is_own_list;
}

// A query within a query is left as it is, since each level would multiply the code.
bool Sharing::is_at_stake(const Set& members) const {
    return !b_.at_top_level() && !scope_->in_query && has_shared_entries(members);
}

// The code is written for a stand-in candidate of each table, and then thrown away.
Sharing::Verdict Sharing::judge(const Set& members, const std::function<Regs()>& lower) {
    const Regs origin = set_loops_.origin_for(members);
    Regs candidates;
    Inst trial{.op = Op::scope};
    trial.body = b_.nested([&] {
        const auto same_sites = draws_.same_as_next();
        for (const TableId table : members.tables) {
            const Agent candidate{table, candidates.emplace_back(b_.fresh(ir::Type::integer, table))};
            const auto inside = scope_.enter_query(candidate, origin);
            b_.declare(lower());  // so that the value counts as used
        }
    });
    const auto is_shared = [&](Reg input) { return b_.info(input).top_level || has(candidates, input); };
    if (!std::ranges::all_of(ir::inputs_of(program_, trial), is_shared)) return Verdict::differs;

    const auto differs = [&](const Inst& inst) {
        return inst.op == Op::mix || (inst.list.exists() && !program_.lists[inst.list].top_level);
    };
    if (ir::contains(trial.body, differs)) return Verdict::differs;
    return ir::effects_of(program_, trial).may_fail ? Verdict::shared_but_may_fail : Verdict::shared;
}

Sharing::Verdict Sharing::judge_condition(const Set& members, const Expr& condition) {
    return judge(members, [&] { return Regs{operands_.condition(condition)}; });
}

// A condition that may fail must keep all the filters that guard it, so it is pooled only with them all.
std::optional<Pool> Sharing::pool_of(const Set& members) {
    if (!is_at_stake(members)) return std::nullopt;
    Set wider = members.without_equality();
    wider.filters.clear();
    const auto is_where = [](const Filter& filter) { return filter.kind == Filter::Kind::where; };
    bool are_all_shared = std::ranges::all_of(members.filters, is_where);
    for (const Expr* condition : conditions_of(members)) {
        const Verdict verdict = judge_condition(members, *condition);
        are_all_shared &= verdict != Verdict::differs;
        if (verdict == Verdict::shared) wider.filters.push_back({.condition = condition});
    }
    if (are_all_shared) wider.filters = members.filters;
    if (wider.filters.empty()) return std::nullopt;

    Pool pool{.members = {.base = Set::Base::list,
                          .tables = members.tables,
                          .list = b_.new_list(),
                          .linked_pet = members.linked_pet,
                          .is_long_list = true,
                          .filters = members.filters,
                          .named_around = members.named_around}};
    pool.filling = b_.nested([&] { agent_lists_.fill(pool.members.list, wider); });
    pool.read = reads_of(pool.filling);
    return pool;
}

ir::Resources Sharing::reads_of(const ir::Block& code) const {
    ir::Effects effects;
    for (const Inst& inst : code) {
        if (inst.is_loop()) effects.add(program_, inst);
    }
    return effects.reads;
}

bool Sharing::is_same_for_all(const Set& members) {
    const auto is_shared = [&](const Expr* condition) {
        return judge_condition(members, *condition) == Verdict::shared;
    };
    return has_shared_entries(members) && has_only_where_and_other(members) &&
           std::ranges::all_of(conditions_of(members), is_shared);
}

bool Sharing::is_common(const Set& members, const Expr& report) {
    const auto is_shared = [&](const Expr* condition) {
        const bool is_the_equality = members.equality && members.equality->condition == condition;
        return is_the_equality || judge_condition(members, *condition) == Verdict::shared;
    };
    return is_at_stake(members) && has_only_where_and_other(members) &&
           std::ranges::all_of(conditions_of(members), is_shared) &&
           judge(members, [&] { return operands_.value(report).parts; }) == Verdict::shared;
}

Set Sharing::common_part(const Set& members) {
    Set wider = members.without_equality();
    wider.filters.clear();
    for (const Expr* condition : conditions_of(members)) {
        if (!members.equality || members.equality->condition != condition)
            wider.filters.push_back({.condition = condition});
    }
    return wider;
}

}  // namespace shoal::check
