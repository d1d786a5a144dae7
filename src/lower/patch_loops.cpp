#include "lower/patch_loops.hpp"

#include "space/geometry.hpp"

namespace shoal::lower {
namespace {

// Enough to hold whatever passes a distance test only by rounding.
constexpr double slack = 0x1p-46;

constexpr double farthest = 0x1p24;  // for whole offsets

// Half the width of a disc, at that distance from its centre.
Value half_chord(Value radius, Value gap) {
    const Value square = radius * radius - gap * gap;
    const Value half = apply(Op::sqrt, select(square < 0.0, 0.0, square));
    return select(half < radius, half, radius);
}

Value clamp(Value value, Value least, Value most) {
    const Value raised = select(value > least, value, least);
    return select(raised < most, raised, most);
}

}  // namespace

// `middle` counts patches from the first one's centre. These are in the order of Lattice::lines_near(), which
// goes by the reach, but only those within the half width are wanted.
PatchLoops::Lines PatchLoops::lines_near(int axis, Value middle, Value reach, Value half_width) {
    const Value all = patches_.count_along(axis);
    const Value size = to_number(all);
    const Value zero = frame_.constant(0.0);
    Value begin = -floor(half_width - middle);
    Value end = floor(middle + half_width) + 1.0;
    if (!wraps(axis)) {
        const Value first = truncate(clamp(begin, zero, size));
        return {first, truncate(clamp(end, zero, size)) - first};
    }
    const Value lowest = floor(middle - reach);
    const Value beyond = 1.0 - floor(-(middle + reach));
    const Value goes_round = space::goes_round(reach, size);
    begin = select(goes_round, zero, clamp(begin, lowest, beyond));
    end = select(goes_round, size, clamp(end, begin, beyond));
    const Value steps_back = truncate(size - begin);
    return {all - steps_back, truncate(end - begin)};
}

void PatchLoops::for_patches(bool round, const Values& args, const std::function<void(Value)>& visit) {
    const Value reach = args[0];
    std::array<Value, 2> middle;
    Value scale = reach + 1.0;
    for (int a = 0; a < 2; ++a) {
        middle[a] = args[1 + a] - frame_.input(ir::Input::min.plus(a));
        scale = scale + abs(args[1 + a]) + to_number(patches_.count_along(a));
    }
    const Value radius = reach + scale * slack;
    const Value zero = frame_.constant(0);

    const Lines rows = lines_near(1, middle[1], reach, radius);
    frame_.count_up(zero, rows.count, 1, [&](Value j) {
        Value gap = to_number(rows.first + j) - middle[1];
        if (wraps(1)) gap = space::short_way(gap, to_number(patches_.count_along(1)));
        const Lines columns = lines_near(0, middle[0], reach, round ? half_chord(radius, gap) : radius);
        const Value row = patches_.wrapped(1, rows.first + j);
        frame_.count_up(zero, columns.count, 1,
                        [&](Value i) { visit(patches_.at({patches_.wrapped(0, columns.first + i), row})); });
    });
}

// With half a patch to spare, rounding cannot bring one from beyond an edge within reach.
Value PatchLoops::is_interior(Value reach, Value patch, bool edges_count) {
    const Value rings = truncate(select(reach < farthest, reach + 0.5, farthest));
    const Cell cell = patches_.cell_of(patch);
    Value holds = reach < farthest;
    for (int a = 0; a < 2; ++a) {
        if (!wraps(a) && !edges_count) continue;
        holds = holds && rings <= cell[a] && cell[a] < patches_.count_along(a) - rings;
        // Patches come in another order if they nearly go round.
        if (wraps(a)) holds = holds && !space::goes_round(reach, to_number(patches_.count_along(a)));
    }
    return holds;
}

// Squares and roots of whole numbers this small are exact.
Value PatchLoops::rings_within(bool round, Value limit) {
    return truncate(round ? apply(Op::sqrt, floor(limit)) : limit);
}

PatchLoops::Steps PatchLoops::steps_along(int axis, Value most, const std::optional<Cell>& cell) {
    if (wraps(axis) || !cell) return {0 - most, most};
    const Value to_first = (*cell)[axis];
    const Value to_last = patches_.count_along(axis) - 1 - to_first;
    return {0 - select(most < to_first, most, to_first), select(most < to_last, most, to_last)};
}

void PatchLoops::for_offsets(bool round, const Values& args, const Visit& visit) {
    const auto cell = frame_.lanes() == 1 ? std::optional(patches_.cell_of(args[1])) : std::nullopt;
    const Value limit = apply(Op::first_lane, args[0]);
    const Value rings = rings_within(round, limit);
    const Steps rows = steps_along(1, rings, cell);
    frame_.count_up(rows.first, rows.last + 1, 1, [&](Value dy) {
        const Value middle = args[1] + dy * patches_.count_along(0);
        const Steps columns =
            steps_along(0, round ? rings_within(true, floor(limit) - to_number(dy * dy)) : rings, cell);
        frame_.count_up(columns.first, columns.last + 1, 1,
                        [&](Value dx) { visit({middle + dx, to_number(dx), to_number(dy)}); });
    });
}

// The rows of a search lie far apart in memory. Asking for them all at once lets the waits overlap.
void PatchLoops::for_row_ends(bool round, const Values& args, const std::function<void(Value)>& visit) {
    constexpr int patches_in_cache = 40'000;
    frame_.branch(patches_.count_along(0) * patches_.count_along(1) > patches_in_cache, [&] {
        const Value rings = rings_within(round, args[0]);
        const Steps rows = steps_along(1, rings, patches_.cell_of(args[1]));
        frame_.count_up(rows.first, rows.last + 1, 1, [&](Value dy) {
            const Value middle = args[1] + dy * patches_.count_along(0);
            visit(middle - rings);
            visit(middle + rings);
        });
    });
}

// Each lane takes a column. Rows are the inner loop, so that what depends on the column is worked out once.
void PatchLoops::count_offsets(bool round, const Values& args, const Cell& cell, Value lane,
                               const Visit& visit) {
    const auto visit_row = [&](Value dx, Value dy) {
        const Values results{dx + (args[1] + dy * patches_.count_along(0)), to_number(dx), to_number(dy)};
        const Value room = floor(args[0]) - to_number(dx) * to_number(dx);
        if (round) {
            frame_.masked(to_number(dy * dy) <= room, [&] { visit(results); });
        } else {
            visit(results);
        }
    };
    const Value rings = rings_within(round, args[0]);
    const auto count_in_loops = [&] {
        const Steps columns = steps_along(0, rings, cell);
        const Steps rows = steps_along(1, rings, cell);
        frame_.count_up(columns.first, columns.last + 1, frame_.lanes(), [&](Value first) {
            frame_.masked(lane <= columns.last - first, [&] {
                frame_.count_up(rows.first, rows.last + 1, 1, [&](Value dy) { visit_row(lane + first, dy); });
            });
        });
    };

    // The commonest search is so short that setting up its loops would be half of its cost.
    const auto count_three_by_three = [&] {
        frame_.masked(lane < 3, [&] {
            for (const int dy : {-1, 0, 1}) visit_row(lane + -1, frame_.constant(dy));
        });
    };
    // Loops that are cut short by an edge would end where the processor does not expect.
    const auto count_at_an_edge = [&] {
        const Steps columns = steps_along(0, rings, cell);
        const Steps rows = steps_along(1, rings, cell);
        for (const int dy : {-1, 0, 1}) {
            const Value exists = rows.first <= dy && rows.last >= dy;
            frame_.masked(lane <= select(exists, columns.last - columns.first, -1),
                          [&] { visit_row(lane + columns.first, select(exists, dy, 0)); });
        }
    };
    const auto count_one_ring = [&] {
        if (wraps(0) && wraps(1)) return count_three_by_three();
        Value is_inside = frame_.constant(true);
        for (int a = 0; a < 2; ++a) {
            if (!wraps(a)) is_inside = is_inside && cell[a] > 0 && cell[a] < patches_.count_along(a) - 1;
        }
        frame_.branch(is_inside, count_three_by_three, count_at_an_edge);
    };
    frame_.branch(rings == 1, count_one_ring, count_in_loops);
}

}  // namespace shoal::lower
