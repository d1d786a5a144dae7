#include "check/agents/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace shoal::check {

using ir::Input;

Regs Geometry::pointer() {
    Regs point;
    for (int a = 0; a < program_.dimensions(); ++a) point.push_back(b_.input(Input::pointer.plus(a)));
    return point;
}

Regs Geometry::centre_of_patch(Reg patch) {
    const Inst centre{.op = Op::centre,
                      .results = {b_.fresh(ir::Type::number), b_.fresh(ir::Type::number)},
                      .args = {patch}};
    b_.emit(centre);
    patch_centres_.insert(centre.results);
    return centre.results;
}

Reg Geometry::patch_under(const Regs& point) {
    return b_.emit_value({.op = Op::patch_under, .args = point}, ir::Type::integer, ir::patch_table);
}

Reg Geometry::patch_at(const Regs& point) {
    Reg exists = b_.boolean(true);
    const Regs wrapped = wrap(point);
    for (int a = 0; a < 2; ++a) {
        const Reg first_centre = b_.input(Input::min.plus(a));
        exists = b_.both(exists, b_.at_most(b_.subtract(first_centre, b_.number(0.5)), wrapped[a]));
        const Reg last_centre = b_.input(Input::max.plus(a));
        exists = b_.both(exists, b_.less(wrapped[a], b_.add(last_centre, b_.number(0.5))));
    }
    const Reg patch = patch_under(wrapped);
    return b_.select(exists, patch, b_.nobody(ir::patch_table));
}

Regs Geometry::offset(const Regs& from, const Regs& to) {
    Inst inst{.op = Op::offset, .args = from};
    for (const Reg part : to) {
        inst.args.push_back(part);
        inst.results.push_back(b_.fresh(ir::Type::number));
    }
    b_.emit(inst);
    return inst.results;
}

Reg Geometry::length_of(const Regs& offset) {
    const Reg rank = rank_of(offset);
    return program_.world.topology.metric == Metric::euclidean ? b_.op(Op::sqrt, {rank}) : rank;
}

Reg Geometry::rank_of(const Regs& offset) {
    const Metric metric = program_.world.topology.metric;
    const bool squares = metric == Metric::euclidean || metric == Metric::euclidean_squared;
    Reg rank;
    for (const Reg part : offset) {
        const Reg term = squares ? b_.multiply(part, part) : b_.op(Op::abs, {part});
        rank = rank.exists() ? b_.op(metric == Metric::chebyshev ? Op::max : Op::add, {rank, term}) : term;
    }
    return rank;
}

Reg Geometry::wrap_degrees(Reg degrees) {
    const Reg turn = b_.number(360);
    const Reg turns = b_.op(Op::floor, {b_.op(Op::divide, {degrees, turn})});
    const Reg rest = b_.subtract(degrees, b_.multiply(turns, turn));
    const Reg zero = b_.number(0);
    const Reg is_below = b_.less(rest, zero);
    const Reg is_above = b_.at_most(turn, rest);
    return b_.select(b_.either(is_below, is_above), zero, rest);
}

// Nothing that is not finite is inside.
Reg Geometry::is_inside(const Regs& point, Seams seams) {
    Reg inside = b_.boolean(true);
    for (int a = 0; a < program_.dimensions(); ++a) {
        const Axis& axis = program_.world.topology.axes[a];
        const bool is_open = axis.edge == Edge::open || (axis.edge == Edge::wrap && seams == Seams::ignored);
        if (is_open || (program_.world.bounds_given && std::isinf(axis.length())))
            inside = b_.both(inside, b_.is_finite(point[a]));
        if (is_open) continue;
        const bool includes_hi = axis.edge == Edge::clamp || axis.edge == Edge::bounce;
        const Reg lo = b_.input(Input::lo.plus(a));
        inside = b_.both(inside, b_.at_most(lo, point[a]));
        const Reg hi = b_.input(Input::hi.plus(a));
        inside = b_.both(inside, includes_hi ? b_.at_most(point[a], hi) : b_.less(point[a], hi));
    }
    return inside;
}

Regs Geometry::wrap(const Regs& point) {
    if (std::ranges::count(program_.world.topology.axes, Edge::wrap, &Axis::edge) == 0) return point;
    const Regs wrapped = b_.declare(point);
    b_.branch(b_.invert(is_inside(point, Seams::are_edges)), [&] {
        Inst inst{.op = Op::wrap, .args = point};
        for (std::size_t a = 0; a < point.size(); ++a) inst.results.push_back(b_.fresh(ir::Type::number));
        b_.emit(inst);
        for (std::size_t a = 0; a < point.size(); ++a) b_.assign(wrapped[a], inst.results[a]);
    });
    return b_.read(wrapped);
}

// Most points are inside, and cost only the test.
Regs Geometry::apply_edges(const Regs& point, const std::function<void(const Regs&)>& on_edge) {
    if (patch_centres_.contains(point)) return point;
    const Regs result = b_.declare(point);
    b_.branch(b_.invert(is_inside(point, Seams::are_edges)), [&] {
        require_finite(point);
        const std::size_t axes = point.size();
        Inst inst{.op = Op::apply_edges, .args = point};
        for (std::size_t n = 0; n < 2 * axes; ++n)
            inst.results.push_back(b_.fresh(n < axes ? ir::Type::number : ir::Type::boolean));
        b_.emit(inst);
        for (std::size_t a = 0; a < axes; ++a) b_.assign(result[a], inst.results[a]);
        if (on_edge) on_edge(Regs(inst.results.begin() + std::ssize(point), inst.results.end()));
    });
    return b_.read(result);
}

void Geometry::require_finite(const Regs& position) {
    for (std::size_t a = 0; a < position.size(); ++a) {
        faults_.require(b_.is_finite(position[a]),
                        fmt::format("a position must be finite, but `{}` would be {{}}", "xyz"[a]),
                        position[a], "look for a division by zero, or the mean of an empty set");
    }
}

}  // namespace shoal::check
