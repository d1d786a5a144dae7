#include "check/queries/aggregates.hpp"

#include <fmt/format.h>

namespace shoal::check {

using ir::Reduction;

Value Aggregates::lower(const Expr& query) {
    const std::string& word = query.text;
    const Set members = sets_.lower(query.args[0]);
    warnings_.note_candidates(query, members);
    if (word == "count") return number_value(reductions_.count(members));
    if (word == "any") return boolean_value(reductions_.any(members));
    if (word == "one-of") return random_picks_.one(members);
    if (word == "nearest") return nearest_.one(members, query.where);
    if (word == "stdev") return deviation(query, members);
    if (word == "median") return median(query, members);

    const auto answer = [&](const Set& some) {
        return word.ends_with("one-of") ? extreme_member(query, some) : reduction(query, some);
    };
    const bool seeks_the_closest = word.starts_with("min") && query.args[1].is_name("distance");
    return seeks_the_closest ? extremes_.by_distance(members, answer) : answer(members);
}

// The query's `report`, for the current member.
Value Aggregates::report(const Expr& query, bool allows_vectors) {
    Value value = operands_.value(query.args[1]);
    if (allows_vectors && value.type.kind == Kind::vector) return value;
    return operands_.convert(value, {Kind::number}, query.args[1].where,
                             fmt::format("what `{}` is given", query.text));
}

// `sum`, `mean`, `min` or `max`.
Value Aggregates::reduction(const Expr& query, const Set& members) {
    const std::string& word = query.text;
    const Reduction kind = word == "min" ? Reduction::min : word == "max" ? Reduction::max : Reduction::sum;

    // The report is lowered once for each table, and all must agree on its type.
    std::optional<Type> type;
    const auto contribution = [&] {
        const Value value = report(query, kind == Reduction::sum);
        type = types_.common(type.value_or(value.type), value.type, query.args[1].where);
        return value.parts;
    };
    const auto counting = word == "sum" ? Reductions::Count::unwanted : Reductions::Count::wanted;
    Reductions::Totals totals = others_.reduce(members, query.args[1], kind, contribution, counting);
    for (Reg& part : totals.parts) {
        if (word == "mean") part = b_.op(Op::divide, {part, totals.count});
        if (kind == Reduction::sum) continue;
        const Reg has_members = b_.less(b_.number(0), totals.count);
        part = b_.select(has_members, part, b_.missing());
    }
    return {type.value_or(Type{}), totals.parts};
}

// Two passes keep the digits that a sum of squares would lose.
Value Aggregates::deviation(const Expr& query, const Set& members) {
    Reductions::Totals sum;
    {
        const auto as_in_the_second_pass = draws_.same_as_next();
        const auto value = [&] { return report(query).parts; };
        sum = reductions_.reduce(members, Reduction::sum, value, Reductions::Count::wanted);
    }
    const Reg mean = b_.op(Op::divide, {sum.parts.front(), sum.count});
    const auto square = [&] {
        const Reg gap = b_.subtract(report(query).reg(), mean);
        return Regs{b_.multiply(gap, gap)};
    };
    const Reg squares =
        reductions_.reduce(members, Reduction::sum, square, Reductions::Count::unwanted).parts.front();
    const Reg variance = b_.op(Op::divide, {squares, b_.subtract(sum.count, b_.number(1))});
    const Reg spread = b_.op(Op::sqrt, {variance});
    const Reg has_several = b_.less(b_.number(1), sum.count);
    return number_value(b_.select(has_several, spread, b_.missing()));
}

Value Aggregates::median(const Expr& query, const Set& members) {
    const ListId list = b_.new_list();
    stages_.serial([&] {
        agent_lists_.clear(list);
        set_loops_.for_each(
            members, [&](const Agent& member) { agent_lists_.push(list, member, report(query).reg()); });
    });
    return number_value(b_.emit_value({.op = Op::median, .list = list}, ir::Type::number));
}

// `min-one-of` or `max-one-of`. Ties are broken at random.
Value Aggregates::extreme_member(const Expr& query, const Set& members) {
    const auto rank_of = [&] {
        const Reg value = report(query).reg();
        return query.text == "min-one-of" ? value : b_.op(Op::negate, {value});
    };
    const Expr& reported = query.args[1];
    return others_.choose(members, reported,
                          [&](const Set& some) { return extremes_.least(some, reported, rank_of); });
}

}  // namespace shoal::check
