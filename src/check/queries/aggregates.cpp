#include "check/queries/aggregates.hpp"

#include <fmt/format.h>

namespace shoal::check {

using ir::Reduction;

Value Aggregates::lower(const Expr& query) {
    const std::string& word = query.text;
    const auto note = [&](const Set& members) { warnings_.note_candidates(query, members); };
    if (word == "one-of") return sets_.one_of(query.args[0], note);

    const Set members = sets_.lower(query.args[0]);
    note(members);
    if (word == "count") return number_value(reductions_.count(members));
    if (word == "nearest") return nearest_.one(sets_.of_agents(members, query.where), query.where);
    if (word != "any") {
        if (query.args.size() > 1) return measure({word, query.args[1]}, members);
        return measure({word, implied_report(query, members)}, members);
    }
    const bool is_bare_list = members.each && members.each->name.empty() && members.each->list.type.item;
    if (is_bare_list && members.each->list.type.item->kind == Kind::boolean) {
        diagnostics_.refuse(query.where,
                            "`any` tells whether there are elements, and not whether one is true",
                            "write `true in values`, or `length(values) > 0`");
    }
    return boolean_value(reductions_.any(members));
}

Expr Aggregates::implied_report(const Expr& query, const Set& members) const {
    if (members.each) return own_value(query.args[0].where);
    diagnostics_.refuse(query.where,
                        fmt::format("`{}` needs a `report`, since these members are agents", query.text),
                        fmt::format("write `{} birds report (value)`", query.text));
}

Value Aggregates::measure(const Measure& query, const Set& members) {
    const std::string& word = query.word;
    if (word == "stdev") return deviation(query, members);
    if (word == "median") return median(query, members);
    const auto answer = [&](const Set& some) {
        return word.ends_with("one-of") ? list_sets_.member(some, extreme_member(query, some), word)
                                        : reduction(word, some, query.report);
    };
    const bool seeks_the_closest = word.starts_with("min") && query.report.is_name("distance");
    return seeks_the_closest ? extremes_.by_distance(members, answer) : answer(members);
}

// The query's `report`, for the current member.
Value Aggregates::report(const Measure& query, bool allows_vectors) {
    Value value = operands_.value(query.report);
    if (allows_vectors && value.type.kind == Kind::vector) return value;
    return operands_.convert(value, {Kind::number}, query.report.where,
                             fmt::format("what `{}` is given", query.word));
}

Value Aggregates::reduction(const std::string& word, const Set& members, const Expr& reported) {
    const Measure query{word, reported};
    const Reduction kind = word == "min" ? Reduction::min : word == "max" ? Reduction::max : Reduction::sum;

    // The report is lowered once for each table, and all must agree on its type.
    std::optional<Type> type;
    const auto contribution = [&] {
        const Value value = report(query, kind == Reduction::sum);
        type = types_.common(type.value_or(value.type), value.type, query.report.where);
        return value.parts;
    };
    const auto counting = word == "sum" ? Reductions::Count::unwanted : Reductions::Count::wanted;
    Reductions::Totals totals = others_.reduce(members, query.report, kind, contribution, counting);
    for (Reg& part : totals.parts) {
        if (word == "mean") part = b_.op(Op::divide, {part, totals.count});
        if (kind == Reduction::sum) continue;
        const Reg has_members = b_.less(b_.number(0), totals.count);
        part = b_.select(has_members, part, b_.missing());
    }
    return {type.value_or(Type{}), totals.parts};
}

// Two passes keep the digits that a sum of squares would lose.
Value Aggregates::deviation(const Measure& query, const Set& members) {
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

Value Aggregates::median(const Measure& query, const Set& members) {
    const ListId list = b_.new_list();
    stages_.serial([&] {
        agent_lists_.clear(list);
        set_loops_.for_each(
            members, [&](const Agent& member) { agent_lists_.push(list, member, report(query).reg()); });
    });
    return number_value(b_.emit_value({.op = Op::median, .list = list}, ir::Type::number));
}

// `min-one-of` or `max-one-of`. Ties are broken at random.
Value Aggregates::extreme_member(const Measure& query, const Set& members) {
    const auto rank_of = [&] {
        const Reg value = report(query).reg();
        return query.word == "min-one-of" ? value : b_.op(Op::negate, {value});
    };
    const Expr& reported = query.report;
    return others_.choose(members, reported,
                          [&](const Set& some) { return extremes_.least(some, reported, rank_of); });
}

}  // namespace shoal::check
