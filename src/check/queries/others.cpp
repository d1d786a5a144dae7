#include "check/queries/others.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {

using ir::Reduction;
using Totals = Reductions::Totals;
using Count = Reductions::Count;

std::optional<Others::Split> Others::split(const Set& members, const Expr& report) {
    if (std::ranges::count_if(members.filters, &Filter::is_without) != 1) return std::nullopt;
    const Agent asker = std::ranges::find_if(members.filters, &Filter::is_without)->agent;
    if (asker.unborn || !has(members.tables, asker.table) || !sharing_.is_common(members, report))
        return std::nullopt;
    return Split{members.with_none_left_out(), asker};
}

// Runs the body if the asker is a member. It is seen as others see it, without the stores that are waiting.
void Others::for_asker(const Split& split, const Action& body) {
    const TableId table = split.asker.table;
    const Inst living{
        .op = Op::living, .args = {split.asker.slot}, .table = table, .snapshot = scope_->is_simultaneous()};
    const Agent candidate{table, b_.emit_value(living, ir::Type::integer, table)};
    b_.branch(b_.is_someone(candidate.slot), [&] {
        const Regs origin = set_loops_.origin_for(split.everyone);
        set_loops_.if_member(split.everyone.by_marks(), candidate, origin, [&](const Agent&) { body(); });
    });
}

void Others::assign(const Totals& variables, const Totals& values) {
    b_.assign(variables.parts, values.parts);
    b_.assign(variables.count, values.count);
}

// Gives whether the result is sound. To subtract most of a sum would lose the digits of the rest.
Reg Others::sum_and_subtract(const Split& split, const Reductions::Contribution& contribution,
                             const Totals& variables) {
    const auto magnitude = [&] {
        Regs parts = contribution();
        for (Reg& part : parts) part = b_.op(Op::abs, {part});
        return parts;
    };
    const Totals all = reductions_.reduce(split.everyone, Reduction::sum, contribution, Count::wanted);
    const Regs magnitudes =
        reductions_.reduce(split.everyone, Reduction::sum, magnitude, Count::unwanted).parts;
    assign(variables, all);

    const Reg is_sound = b_.declare(b_.boolean(true));
    for_asker(split, [&] {
        const Regs own = contribution();
        Reg is_minor = b_.boolean(true);
        for (std::size_t i = 0; i < own.size(); ++i) {
            b_.assign(variables.parts[i], b_.subtract(all.parts[i], own[i]));
            const Reg size = b_.op(Op::abs, {own[i]});
            const Reg rest = b_.subtract(magnitudes[i], size);
            is_minor = b_.both(is_minor, b_.both(b_.at_most(size, rest), b_.is_finite(rest)));
        }
        b_.assign(variables.count, b_.subtract(all.count, b_.number(1)));
        b_.assign(is_sound, is_minor);
    });
    return b_.read(is_sound);
}

// Gives whether the result is sound, which it is unless the asker alone has the extreme.
Reg Others::find_extreme(const Split& split, Reduction kind, const Reductions::Contribution& contribution,
                         const Totals& variables) {
    const Totals all = reductions_.reduce(split.everyone, kind, contribution, Count::wanted);
    const Reg extreme = all.parts.front();
    const auto one_if_extreme = [&] {
        return Regs{b_.select(b_.equal(contribution().front(), extreme), b_.number(1), b_.number(0))};
    };
    const Reg holders = b_.declare(
        reductions_.reduce(split.everyone, Reduction::sum, one_if_extreme, Count::unwanted).parts.front());
    assign(variables, all);
    for_asker(split, [&] {
        b_.assign(holders, b_.subtract(b_.read(holders), one_if_extreme().front()));
        b_.assign(variables.count, b_.subtract(all.count, b_.number(1)));
    });
    return b_.less(b_.number(0), b_.read(holders));
}

Totals Others::reduce(const Set& members, const Expr& report, Reduction kind,
                      const Reductions::Contribution& contribution, Count counting) {
    if (!sharing_.is_at_stake(members) || !members.leaves_anyone_out())
        return reductions_.reduce(members, kind, contribution, counting);
    Totals plain;
    ir::Block pass =
        b_.nested([&] { plain = reductions_.reduce(members, kind, contribution, Count::wanted); });
    const std::optional<Split> parts = split(members, report);
    if (!parts) {
        b_.append(std::move(pass));
        return plain;
    }

    const Totals variables{b_.declare(Regs(plain.parts.size(), b_.number(0))), b_.declare(b_.number(0))};
    const auto from_everyone = [&] {
        const Reg is_sound = b_.declare(b_.boolean(false));
        const Reg entries = entries_.range_of(members).count;
        b_.branch(b_.less(b_.number(SharedQuery::most_entries_to_visit), entries), [&] {
            b_.assign(is_sound, kind == Reduction::sum ? sum_and_subtract(*parts, contribution, variables)
                                                       : find_extreme(*parts, kind, contribution, variables));
        });
        b_.unlikely_branch(b_.invert(b_.read(is_sound)), [&] {
            assign(variables, reductions_.reduce(members, kind, contribution, Count::wanted));
        });
    };
    stages_.if_unchanged(sharing_.reads_of(pass), from_everyone, [&] {
        b_.append(std::move(pass));
        assign(variables, plain);
    });
    return {b_.read(variables.parts), b_.read(variables.count)};
}

// On average one asker is itself the choice, and must choose again. Each of the others that tie with it is
// then as likely as the next.
Value Others::choose(const Set& members, const Expr& report, const std::function<Value(const Set&)>& choice) {
    Value plain;
    ir::Block pass = b_.nested([&] { plain = choice(members); });
    const std::optional<Split> parts = split(members, report);
    if (!parts) {
        b_.append(std::move(pass));
        return plain;
    }

    const Value chosen = picks_.declare_reference(members);
    const Value among_all = choice(parts->everyone);
    b_.assign(chosen.parts, among_all.parts);
    const auto place = std::ranges::find(members.tables, parts->asker.table) - members.tables.begin();
    b_.unlikely_branch(b_.equal(among_all.parts[place], parts->asker.slot), [&] {
        b_.append(std::move(pass));
        b_.assign(chosen.parts, plain.parts);
    });
    return picks_.read_reference(chosen);
}

}  // namespace shoal::check
