#include "check/sections/world_shapes.hpp"

#include "base/text.hpp"

namespace shoal::check {

void WorldShapes::lower_section() {
    for (const syntax::ZoneBreed& zones : model_.zones) {
        diagnostics_.attempt([&] {
            const Reg size = operands_.of_params(zones.size, {Kind::number}, "a zone's size").reg();
            const Reg is_in_range =
                b_.both(b_.at_most(b_.number(1), size), b_.at_most(size, b_.number(ir::most_items)));
            require(b_.both(is_in_range, b_.equal(size, b_.op(Op::floor, {size}))), zones.size.where,
                    "a zone's size must be a whole number from 1 to 1000 million", size);
        });
    }
    if (model_.walls.empty()) return;
    diagnostics_.attempt([&] {
        check_world(model_.walls.front().where);
        program_.world.has_shapes = true;
        for (const Expr& shape : model_.walls) diagnostics_.attempt([&] { lower_wall(shape); });
    });
}

// A literal is refused at once, and a param when the run starts.
void WorldShapes::require(Reg holds, Location where, const std::string& rule, Reg value) {
    const std::optional<ir::Word> literal = b_.info(value).constant;
    if (b_.is(holds, false) && literal)
        diagnostics_.refuse(where, rule + ", but this is " + number_text(ir::number_of(*literal)));
    const Restore place(b_.where, where);
    faults_.require(holds, rule + ", but this is {}", value);
}

void WorldShapes::check_world(Location where) const {
    const Topology& topology = program_.world.topology;
    if (program_.world.has_patches) {
        diagnostics_.refuse(where, "shapes are walls in a continuous world, and this one has patches",
                            "write `wall := true` in a `patches:` block, or give the world a `size:`");
    }
    if (topology.dimensions != 2) diagnostics_.refuse(where, "`walls:` needs a world of two dimensions");
    const auto has_plain_edge = [&](const Axis& axis) {
        return axis.edge == Edge::open ||
               (topology.confines && axis.edge != Edge::reflect && axis.edge != Edge::offset_reflect);
    };
    if (!std::ranges::all_of(topology.axes, has_plain_edge))
        diagnostics_.refuse(
            where,
            "`walls:` needs edges that stop, wrap, bounce or are open, and the given topology has others");
}

Regs WorldShapes::point(const Expr& written) {
    const Regs parts = operands_.of_params(written, {Kind::vector}, "a point of a wall").parts;
    for (const Reg part : parts) {
        require(b_.at_most(b_.op(Op::abs, {part}), b_.number(1e150)), written.where,
                "a wall's coordinate must be at most 1e150 in size", part);
    }
    return parts;
}

void WorldShapes::lower_wall(const Expr& shape) {
    const Restore place(b_.where, shape.where);
    const bool is_call = shape.kind == Expr::Kind::call;
    if (is_call && shape.text == "circle" && shape.args.size() == 2) {
        const Regs centre = point(shape.args[0]);
        const Reg radius = operands_.of_params(shape.args[1], {Kind::number}, "a wall's radius").reg();
        require(b_.both(b_.less(b_.number(0), radius), b_.at_most(radius, b_.number(1e150))),
                shape.args[1].where, "a wall's radius must be above 0 and at most 1e150", radius);
        return b_.emit({.op = Op::add_circle, .args = {centre[0], centre[1], radius}});
    }
    if (!is_call || shape.text != "line" || shape.args.size() < 2) {
        diagnostics_.refuse(
            shape.where, "this is not the shape of a wall",
            "write `circle(vec(50, 50), 20)`, or `line(vec(0, 0), vec(10, 0))` with two points or more");
    }
    Regs from = point(shape.args.front());
    for (const Expr& written : std::span(shape.args).subspan(1)) {
        const Regs to = point(written);
        b_.emit({.op = Op::add_line, .args = {from[0], from[1], to[0], to[1]}});
        from = to;
    }
}

}  // namespace shoal::check
