#include "lower/patches.hpp"

#include "space/geometry.hpp"

namespace shoal::lower {

using ir::Input;

// Vectors multiply far faster once the upper halves are known to be zero.
Value Patches::as_32_bits(Value integer) {
    return frame_.lanes() > 1 ? integer & INT32_MAX : integer;
}

Value Patches::count_along(int axis) {
    return frame_.integer_word(frame_.layout.patches_along(axis)) & INT32_MAX;
}

Value Patches::at(const Cell& cell) {
    const Value patch = cell[1] * count_along(0) + cell[0];
    cell_of_patch_[patch.reg()] = cell;
    return patch;
}

// Nobody counts as the first patch. Vectors cannot divide integers, but numbers this small divide exactly.
Cell Patches::cell_of(Value patch) {
    if (const auto known = cell_of_patch_.find(patch.reg()); known != cell_of_patch_.end())
        return known->second;
    const Value slot = select(patch < 0, 0, patch);
    const Value row = frame_.lanes() > 1
                          ? truncate(to_number(slot) / to_number(count_along(0)))
                          : apply(Op::below, slot << 1, frame_.integer_word(frame_.layout.row_reciprocal()));
    return {slot - row * count_along(0), row};
}

Values Patches::centre(Value patch) {
    const Cell cell = cell_of(patch);
    Values point;
    for (int a = 0; a < 2; ++a) point.push_back(to_number(cell[a]) + frame_.input(Input::min.plus(a)));
    return point;
}

// Patches begin at halves. Doubling and rounding down are exact, where subtracting the origin would not be.
Value Patches::cell_along(int axis, Value coordinate) {
    const Value least = frame_.input(Input::min.plus(axis));
    const Value last = frame_.input(Input::max.plus(axis)) - least;
    const Value halves = floor(coordinate + coordinate) - (least + least - 1.0);
    return as_32_bits(truncate(space::clamp_to_cells(halves * 0.5, last)));
}

Value Patches::or_nobody(Value exists, Value patch) {
    const Cell cell = cell_of(patch);
    const Value result = select(exists, patch, ir::nobody);
    note_cell(result, {select(exists, cell[0], 0), select(exists, cell[1], 0)});
    return result;
}

Value Patches::at_centre(const Values& point, bool is_sure) {
    Cell cell;
    for (int a = 0; a < 2; ++a) {
        const Value least = frame_.input(Input::min.plus(a));
        const Value steps = point[a] - least;
        const Value last = frame_.input(Input::max.plus(a)) - least;
        cell[a] = as_32_bits(truncate(is_sure ? steps : space::clamp_to_cells(steps, last)));
    }
    return at(cell);
}

Value Patches::under(const Values& point) {
    return at({cell_along(0, point[0]), cell_along(1, point[1])});
}

Value Patches::neighborhood(ir::Directions directions) {
    return frame_.element(SHOAL_MEMBER(abi::Neighborhood, count),
                          frame_.address_word(frame_.layout.neighborhoods()),
                          frame_.constant(directions.bits));
}

// Neighbourhoods are fixed once the world has its bounds.
Value Patches::neighbor_count(ir::Directions directions) {
    return frame_.on_entry(
        [&] { return frame_.read(SHOAL_MEMBER(abi::Neighborhood, count), neighborhood(directions)); });
}

Value Patches::neighbor(Value patch, ir::Directions directions, Value n) {
    const auto step = [&](std::size_t steps) {
        return frame_.read(array_of<std::int8_t>(steps), neighborhood(directions), n);
    };
    return beside(patch, {step(offsetof(abi::Neighborhood, dx)), step(offsetof(abi::Neighborhood, dy))});
}

Value Patches::wrapped(int axis, Value line) {
    if (frame_.program.world.topology.axes[axis].edge != Edge::wrap) return as_32_bits(line);
    const Value count = count_along(axis);
    return as_32_bits(select(line < 0, line + count, select(line < count, line, line - count)));
}

Value Patches::beside(Value patch, const Cell& steps) {
    Cell cell = cell_of(patch);
    Value exists = frame_.constant(true);
    for (int a = 0; a < 2; ++a) {
        const Value line = cell[a] + steps[a];
        if (frame_.program.world.topology.axes[a].edge != Edge::wrap)
            exists = exists && line >= 0 && line < count_along(a);
        cell[a] = wrapped(a, line);
    }
    return or_nobody(exists, at(cell));
}

Value Patches::interior_neighbor(Value patch, ir::Directions direction) {
    const PatchDirection& step = patch_directions[std::countr_zero(direction.bits)];
    return patch + (count_along(0) * step.dy + step.dx);
}

}  // namespace shoal::lower
