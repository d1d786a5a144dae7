// Counts, sums and their like. Outside any block they survey a whole table on threads.
#include "check/checker.hpp"

namespace shoal::check {
namespace {

using ir::Reduction;

double neutral(Reduction kind) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return kind == Reduction::min ? infinity : kind == Reduction::max ? -infinity : 0;
}

}  // namespace

bool Checker::suits_a_survey(const Set& members) const {
    const bool few_patches = has(members.tables, ir::patch_table) && members.local_filter() != nullptr;
    return b_.at_top() && members.base == Set::Base::table && !few_patches;
}

Value Checker::aggregate(const Expr& expr) {
    const std::string& word = expr.text;
    const Set members = set(expr.args[0]);
    candidate_tables_[&expr] = members.tables;
    if (word == "count") return count(members);
    if (word == "any") return any(members);
    if (word == "nearest" || word.ends_with("one-of")) return pick(expr, members);
    if (word == "stdev") return deviation(expr, members);
    if (word == "median") return median(expr, members);

    const Reduction kind = word == "min" ? Reduction::min : word == "max" ? Reduction::max : Reduction::sum;
    std::optional<Type> type;
    const auto give = [&] {
        const Value value = report(expr, kind == Reduction::sum);
        type = common_type(type.value_or(value.type), value.type, expr.args[1].where);
        return value.parts;
    };
    Reg counted;
    Regs parts = tally(members, kind, give, word == "sum" ? nullptr : &counted);
    for (Reg& part : parts) {
        if (word == "mean") part = b_.op(Op::divide, {part, counted});
        if (kind != Reduction::sum) part = b_.select(b_.less(b_.number(0), counted), part, missing());
    }
    return {type.value_or(Type{}), parts};
}

Value Checker::report(const Expr& aggregate, bool allows_vectors) {
    Value value = expression(aggregate.args[1]);
    if (allows_vectors && value.type.kind == Kind::vector) return value;
    return convert(value, {Kind::number}, aggregate.args[1].where,
                   fmt::format("what `{}` is given", aggregate.text));
}

// Combines what each member gives, part by part, and counts the members if asked to.
Regs Checker::tally(const Set& members, Reduction kind, const std::function<Regs()>& give, Reg* counted) {
    if (suits_a_survey(members)) return survey(members, kind, give, counted);
    const Reg count = b_.declare(b_.number(0));
    const Regs totals = b_.declare(Regs(program_.dimensions(), b_.number(neutral(kind))));
    std::size_t parts = 0;
    in_region([&] {
        visit(members, [&](const Agent&) {
            const Regs given = give();
            parts = given.size();
            if (counted != nullptr) b_.accumulate(count, b_.number(1));
            for (std::size_t i = 0; i < parts; ++i) {
                if (kind == Reduction::sum) {
                    b_.accumulate(totals[i], given[i]);
                } else {
                    b_.assign(totals[i], b_.op(kind == Reduction::min ? Op::min : Op::max,
                                               {b_.read(totals[i]), given[i]}));
                }
            }
        });
    });
    if (counted != nullptr) *counted = b_.read(count);
    return b_.read(Regs(totals.begin(), totals.begin() + static_cast<std::ptrdiff_t>(parts)));
}

Regs Checker::survey(const Set& members, Reduction kind, const std::function<Regs()>& give, Reg* counted) {
    const Regs origin = origin_for(members);
    int parts = 0;
    const auto give_all = [&](const Agent&) {
        const Regs given = give();
        parts = static_cast<int>(given.size());
        for (int i = 0; i < parts; ++i)
            b_.add({.op = Op::contribute, .args = {given[i]}, .total = ir::TotalId(i), .reduction = kind});
        if (counted != nullptr)
            b_.add({.op = Op::contribute,
                    .args = {b_.number(1)},
                    .total = ir::TotalId(parts),
                    .reduction = Reduction::count});
    };
    Regs results;
    ask(
        Timing::reduce, members.tables, [&](const Agent& agent) { admit(members, agent, origin, give_all); },
        [&](Inst& inst) {
            for (int i = 0; i < parts; ++i) results.push_back(b_.fresh(ir::Type::number));
            inst.results = results;
            if (counted != nullptr) *counted = inst.results.emplace_back(b_.fresh(ir::Type::number));
        });
    return results;
}

Value Checker::count(const Set& members) {
    Reg counted = b_.number(0);
    const auto is_without = [](const Filter& filter) { return filter.kind == Filter::Kind::without; };
    if (members.base != Set::Base::table || members.filters.size() > 1 ||
        !std::ranges::all_of(members.filters, is_without)) {
        tally(members, Reduction::sum, [] { return Regs(); }, &counted);
        return number_value(counted);
    }
    for (const TableId table : members.tables) {
        Inst population{.op = Op::population, .table = table, .snapshot = context_.is_simultaneous()};
        counted = b_.add(counted, b_.add_with_result(std::move(population), ir::Type::number));
    }
    for (const Filter& other : members.filters) {
        if (!has(members.tables, other.agent.table) || other.agent.unborn) continue;
        const Reg is_counted = is_someone(living(reference_to(other.agent, b_.where)));
        counted = b_.subtract(counted, b_.select(is_counted, b_.number(1), b_.number(0)));
    }
    return number_value(counted);
}

Value Checker::any(const Set& members) {
    const bool is_whole = members.base == Set::Base::table && members.filters.empty();
    if (is_whole || suits_a_survey(members))
        return boolean_value(b_.less(b_.number(0), count(members).reg()));
    const Reg found = b_.declare(b_.boolean(false));
    in_region([&] {
        visit(members, [&](const Agent&) {
            b_.assign(found, b_.boolean(true));
            b_.add({.op = Op::may_break});
        });
    });
    return boolean_value(b_.read(found));
}

// Two passes, which see the same draws, keep the digits that a sum of squares would lose.
Value Checker::deviation(const Expr& expr, const Set& members) {
    const int first_site = draw_sites_;
    Reg counted;
    const Reg sum =
        tally(members, Reduction::sum, [&] { return report(expr, false).parts; }, &counted).front();
    const Reg mean = b_.op(Op::divide, {sum, counted});
    draw_sites_ = first_site;
    const auto square = [&] {
        const Reg gap = b_.subtract(report(expr, false).reg(), mean);
        return Regs{b_.multiply(gap, gap)};
    };
    const Reg squares = tally(members, Reduction::sum, square, nullptr).front();
    const Reg spread = b_.op(Op::sqrt, {b_.op(Op::divide, {squares, b_.subtract(counted, b_.number(1))})});
    return number_value(b_.select(b_.less(b_.number(1), counted), spread, missing()));
}

Value Checker::median(const Expr& expr, const Set& members) {
    const ListId list = b_.new_list();
    in_region([&] {
        b_.add({.op = Op::clear, .list = list});
        visit(members, [&](const Agent& member) { push(list, member, report(expr, false).reg()); });
    });
    return number_value(b_.add_with_result({.op = Op::median, .list = list}, ir::Type::number));
}

}  // namespace shoal::check
