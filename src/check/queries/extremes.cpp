#include "check/queries/extremes.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {

Value Extremes::least(const Set& members, const Expr& report, const std::function<Reg()>& rank_of) {
    Value plain;
    ir::Block pass = b_.nested([&] { plain = picks_.least_or_random_equal(members, rank_of); });
    const bool is_a_group = members.equality && !members.leaves_anyone_out();
    if (!is_a_group || !sharing_.is_common(members, report)) {
        b_.append(std::move(pass));
        return plain;
    }

    const Value chosen = picks_.declare_reference(members);
    const auto by_size = [&] {
        b_.branch(
            b_.less(b_.number(SharedQuery::most_entries_to_visit), entries_.range_of(members).count),
            [&] { least_of_large_group(members, rank_of, chosen); },
            [&] { b_.assign(chosen.parts, picks_.least_or_random_equal(members, rank_of).parts); });
    };
    stages_.if_unchanged(sharing_.reads_of(pass), by_size, [&] {
        b_.append(std::move(pass));
        b_.assign(chosen.parts, plain.parts);
    });
    return picks_.read_reference(chosen);
}

// A group's memo holds no list. So the ties are counted, and one is found by sampling if they are many, and
// otherwise by its number among them, for which there are few different questions.
void Extremes::least_of_large_group(const Set& members, const std::function<Reg()>& rank_of,
                                    const Value& chosen) {
    const auto reduce = [&](ir::Reduction kind, const std::function<Reg()>& value_of) {
        const auto contribution = [&] { return Regs{value_of()}; };
        return reductions_.reduce(members, kind, contribution, Reductions::Count::unwanted).parts.front();
    };
    const Reg least = reduce(ir::Reduction::min, [&] {
        const Reg rank = rank_of();
        return b_.select(b_.equal(rank, rank), rank, b_.infinity());
    });
    const auto is_least = [&] { return b_.equal(rank_of(), least); };
    const Reg ties =
        reduce(ir::Reduction::sum, [&] { return b_.select(is_least(), b_.number(1), b_.number(0)); });

    const Reg entries = entries_.range_of(members).count;
    const Reg tries = b_.select(b_.less(entries, b_.multiply(ties, ties)), entries, b_.number(0));
    random_picks_.sample(members, {tries}, [&](const Agent& candidate) {
        b_.branch(is_least(), [&] {
            picks_.assign_reference(chosen, candidate);
            b_.break_loop();
        });
    });

    b_.branch(b_.invert(b_.is_someone(b_.read(chosen.reg()))), [&] {
        const Reg wanted =
            b_.op(Op::to_number, {b_.op(Op::below, {draws_.key(), b_.op(Op::to_integer, {ties})})});
        const Value found = picks_.declare_reference(members);
        const Reg met = b_.declare(b_.number(0));
        set_loops_.for_each(members, [&](const Agent& candidate) {
            b_.branch(is_least(), [&] {
                b_.branch(b_.equal(b_.read(met), wanted), [&] { picks_.assign_reference(found, candidate); });
                b_.assign(met, b_.add(b_.read(met), b_.number(1)));
            });
        });
        b_.assign(chosen.parts, b_.read(found.parts));
    });
}

// It measures a pool if that is short, or else the set if that is, and otherwise searches.
Value Extremes::by_distance(const Set& members, const std::function<Value(const Set&)>& answer) {
    Value plain;
    ir::Block pass = b_.nested([&] { plain = answer(members); });
    if (!scope_->self || !sharing_.is_at_stake(members)) {
        b_.append(std::move(pass));
        return plain;
    }

    Regs firsts;
    for (const Reg part : plain.parts)
        firsts.push_back(b_.constant(b_.info(part).type, 0, b_.info(part).table));
    const Regs variables = b_.declare(firsts);
    const auto search = [&] { b_.assign(variables, answer(nearest_.closest(members)).parts); };
    const bool is_filtered = !std::ranges::all_of(members.filters, &Filter::is_without);
    const Reg most =
        b_.number(is_filtered ? ClosestSearch::most_to_measure_if_filtered : ClosestSearch::most_to_measure);

    const Reg is_found = b_.declare(b_.boolean(false));
    const auto measure_if_few = [&](const Set& some, const Action& measure) {
        const Reg is_few = b_.at_most(entries_.range_of(some).count, most);
        b_.unlikely_branch(b_.both(b_.invert(b_.read(is_found)), is_few), [&] {
            measure();
            b_.assign(is_found, b_.boolean(true));
        });
    };
    if (std::optional<Pool> pool = sharing_.pool_of(members)) {
        const auto use_pool = [&] {
            b_.append(std::move(pool->filling));
            measure_if_few(pool->members, [&] { b_.assign(variables, answer(pool->members).parts); });
        };
        stages_.if_unchanged(pool->read, use_pool, [] {});
    }
    measure_if_few(members, [&] {
        b_.append(std::move(pass));
        b_.assign(variables, plain.parts);
    });
    b_.branch(b_.invert(b_.read(is_found)), search);
    return {plain.type, b_.read(variables)};
}

}  // namespace shoal::check
