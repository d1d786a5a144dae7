// Points, offsets and the patches under them.
#include "check/checker.hpp"

namespace shoal::check {

using ir::Input;

void Checker::need_patches(Location where, std::string_view what) const {
    if (program_.world.has_patches) return;
    refuse(where,
           fmt::format("{} needs patches, and this world has none",
                       context_.in_prelude() ? "`" + context_.builtin + "`" : std::string(what)),
           "a world has patches when it is given by `x: a..b` and `y: a..b`");
}

Regs Checker::position_of(const Agent& agent) {
    if (agent.is_pet()) {
        Regs position;
        for (int a = 0; a < program_.dimensions(); ++a)
            position.push_back(load(agent, program_[agent.table].position.plus(a)));
        return position;
    }
    const Inst centre{.op = Op::centre,
                      .results = {b_.fresh(ir::Type::number), b_.fresh(ir::Type::number)},
                      .args = {agent.slot}};
    b_.add(centre);
    patch_centres_.insert(centre.results);
    return centre.results;
}

Regs Checker::pointer() {
    Regs point;
    for (int a = 0; a < program_.dimensions(); ++a) point.push_back(b_.input(Input::pointer.plus(a)));
    return point;
}

Regs Checker::to_point(const Value& value, Location where) {
    if (value.type.kind == Kind::vector) return fold(value.parts);
    Value target = someone(value, "the target is nobody");
    target.certain = true;
    return read_through(target, "position", where).parts;
}

// Seams count as edges if `seams_count`. Nothing that is not finite is inside.
Reg Checker::is_inside(const Regs& point, bool seams_count) {
    Reg inside = b_.boolean(true);
    for (int a = 0; a < program_.dimensions(); ++a) {
        const Axis& axis = program_.world.topology.axes[a];
        const bool is_open = axis.edge == Edge::open || (axis.edge == Edge::wrap && !seams_count);
        if (is_open || (program_.world.bounds_given && std::isinf(axis.length())))
            inside = b_.both(inside, b_.is_finite(point[a]));
        if (is_open) continue;
        const bool holds_hi = axis.edge == Edge::clamp || axis.edge == Edge::bounce;
        inside = b_.both(inside, b_.at_most(b_.input(Input::lo.plus(a)), point[a]));
        inside = b_.both(
            inside, b_.op(holds_hi ? Op::less_equal : Op::less, {point[a], b_.input(Input::hi.plus(a))}));
    }
    return inside;
}

Regs Checker::fold(const Regs& point) {
    if (std::ranges::count(program_.world.topology.axes, Edge::wrap, &Axis::edge) == 0) return point;
    const Regs folded = b_.declare(point);
    b_.branch(b_.invert(is_inside(point, true)), [&] {
        Inst inst{.op = Op::wrap, .args = point};
        for (std::size_t a = 0; a < point.size(); ++a) inst.results.push_back(b_.fresh(ir::Type::number));
        b_.add(inst);
        for (std::size_t a = 0; a < point.size(); ++a) b_.assign(folded[a], inst.results[a]);
    });
    return b_.read(folded);
}

Regs Checker::offset(const Regs& from, const Regs& to) {
    Inst inst{.op = Op::offset, .args = from};
    for (const Reg part : to) {
        inst.args.push_back(part);
        inst.results.push_back(b_.fresh(ir::Type::number));
    }
    b_.add(inst);
    return inst.results;
}

// As space::rank_of().
Reg Checker::rank_of(const Regs& offset) {
    const Metric metric = program_.world.topology.metric;
    const bool squares = metric == Metric::euclidean || metric == Metric::euclidean_squared;
    Reg rank;
    for (const Reg part : offset) {
        const Reg term = squares ? b_.multiply(part, part) : b_.op(Op::abs, {part});
        rank = rank.exists() ? b_.op(metric == Metric::chebyshev ? Op::max : Op::add, {rank, term}) : term;
    }
    return rank;
}

Reg Checker::length_of(const Regs& offset) {
    const Reg rank = rank_of(offset);
    return program_.world.topology.metric == Metric::euclidean ? b_.op(Op::sqrt, {rank}) : rank;
}

// In [0, 360), even where rounding would give 360. NaN stays NaN.
Reg Checker::within_a_turn(Reg degrees) {
    const Reg turn = b_.number(360);
    const Reg turns = b_.op(Op::floor, {b_.op(Op::divide, {degrees, turn})});
    const Reg rest = b_.subtract(degrees, b_.multiply(turns, turn));
    return b_.select(b_.either(b_.less(rest, b_.number(0)), b_.at_most(turn, rest)), b_.number(0), rest);
}

Reg Checker::patch_under(const Regs& point) {
    return b_.add_with_result({.op = Op::patch_under, .args = point}, ir::Type::integer, ir::patch_table);
}

Reg Checker::patch_under(const Agent& agent) {
    return agent.is_pet() ? patch_under(position_of(agent)) : agent.slot;
}

Reg Checker::patch_at(const Regs& point) {
    Reg exists = b_.boolean(true);
    const Regs folded = fold(point);
    for (int a = 0; a < 2; ++a) {
        exists =
            b_.both(exists, b_.at_most(b_.subtract(b_.input(Input::min.plus(a)), b_.number(0.5)), folded[a]));
        exists = b_.both(exists, b_.less(folded[a], b_.add(b_.input(Input::max.plus(a)), b_.number(0.5))));
    }
    return b_.select(exists, patch_under(folded), b_.nobody(ir::patch_table));
}

}  // namespace shoal::check
