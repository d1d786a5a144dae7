#include "lower/searches.hpp"

#include "space/geometry.hpp"

namespace shoal::lower {
namespace {

using abi::Cursor;
using space::AxisView;
using space::IndexView;

constexpr ir::Access slots = array_of<std::uint32_t>();

// The cells of a box along one axis, both ends included.
struct Span {
    Value first;
    Value last;
    Value is_clear;
    Value spread;  // of the askers, in cells
};

// The box holds what is within reach of any running lane.
Span span_along(Frame& frame, Value view, int axis, const Values& args) {
    const auto member = [&](ir::Access access) {
        access.offset += axis == 0 ? offsetof(IndexView, x) : offsetof(IndexView, y);
        return frame.read(access, view);
    };
    const Value least = apply(Op::least_lane, args[1 + axis]);
    const Value greatest = apply(Op::greatest_lane, args[1 + axis]);
    const Value reach = apply(Op::greatest_lane, args[0]) * AxisView::reach_factor;
    const Value margin = reach + member(SHOAL_MEMBER(AxisView, slack));
    const Value low = least - margin;
    const Value high = greatest + margin;

    const Value scale = member(SHOAL_MEMBER(AxisView, scale));
    const Value origin = member(SHOAL_MEMBER(AxisView, origin));
    const Value last_cell = member(SHOAL_MEMBER(AxisView, last_cell));
    const auto cell_of = [&](Value end) {
        return truncate(space::clamp_to_cells((end - origin) * scale, last_cell));
    };
    return {.first = cell_of(low),
            .last = cell_of(high),
            .is_clear = low >= member(SHOAL_MEMBER(AxisView, clear_low)) &&
                        high < member(SHOAL_MEMBER(AxisView, clear_high)),
            .spread = (greatest - least) * scale};
}

void fill_cursor(Frame& frame, Value cursor, Value count, bool no_wrap) {
    frame.write(SHOAL_MEMBER(Cursor, count), cursor, count);
    frame.write(SHOAL_MEMBER(Cursor, no_wrap), cursor, frame.constant(no_wrap ? 1 : 0));
}

Value has_room_for_all(Frame& frame, Value view, Value cursor) {
    const Value needed = frame.read(SHOAL_MEMBER(IndexView, capacity_needed), view);
    return needed <= frame.read(SHOAL_MEMBER(Cursor, capacity), cursor);
}

// One run for each row, shared by all lanes, if they lie close together along a row.
void find_runs_of_rows(Frame& frame, const Inst& inst, const Values& args, const Action& otherwise) {
    constexpr double cells_apart_for_each_lane = 4;
    const Value view = view_of(frame, inst);
    const Value cursor = cursor_of(frame, inst);
    const Span x = span_along(frame, view, 0, args);
    const Span y = span_along(frame, view, 1, args);
    const Value rows = y.last - y.first + 1;
    const Value lie_close = x.spread <= cells_apart_for_each_lane * frame.lanes() && y.spread <= 1.0;
    const Value has_room = rows <= frame.read(SHOAL_MEMBER(Cursor, capacity), cursor);

    frame.seldom(!(x.is_clear && y.is_clear && lie_close && has_room), otherwise, [&] {
        const Value starts = frame.read(SHOAL_MEMBER(IndexView, starts), view);
        const Value stride = frame.read(SHOAL_MEMBER(IndexView, row_stride), view);
        const Value runs = frame.read(SHOAL_MEMBER(Cursor, first), cursor);
        frame.count_up(frame.constant(0), rows, 1, [&](Value n) {
            const Value row = (y.first + n) * stride;
            frame.write(SHOAL_MEMBER(space::Run, begin), runs, n, frame.read(slots, starts, row + x.first));
            frame.write(SHOAL_MEMBER(space::Run, end), runs, n, frame.read(slots, starts, row + x.last + 1));
            frame.write(SHOAL_MEMBER(space::Run, lanes), runs, n, frame.constant(UINT32_MAX));
        });
        fill_cursor(frame, cursor, rows, true);
    });
}

// Copies each row's slots out of a StripIndex, if the box lies within one strip.
void find_slots_in_strips(Frame& frame, const Inst& inst, const Values& args, const Action& otherwise) {
    constexpr int strip_shift = std::countr_zero(space::strip_cells);
    const Value view = view_of(frame, inst);
    const Value cursor = cursor_of(frame, inst);
    const Span x = span_along(frame, view, 0, args);
    const Span y = span_along(frame, view, 1, args);
    const Value strip = x.first >> strip_shift;
    const Value is_usual = x.is_clear && y.is_clear && strip == x.last >> strip_shift;

    frame.seldom(!(is_usual && has_room_for_all(frame, view, cursor)), otherwise, [&] {
        const Value all_starts = frame.read(SHOAL_MEMBER(IndexView, starts), view);
        const Value starts = frame.element(slots, all_starts, strip * space::strip_extras);
        const Value stride = frame.read(SHOAL_MEMBER(IndexView, row_stride), view);
        const Value points = frame.read(SHOAL_MEMBER(IndexView, points), view);
        const Value found = frame.read(SHOAL_MEMBER(Cursor, first), cursor);
        const Variable count = frame.declare(frame.constant(0), true);
        frame.count_up(y.first, y.last + 1, 1, [&](Value row) {
            const Value row_starts = frame.element(slots, starts, row * stride);
            const Value begin = frame.read(slots, row_starts, x.first);
            const Value size = frame.read(slots, row_starts, x.last + 1) - begin;
            const Value before = count.get();
            const auto copy_block = [&](Value from) {
                frame.add(Op::copy_memory, {frame.element(slots, found, before + from),
                                            frame.element(slots, points, begin + from),
                                            frame.constant(space::copy_block * slots.stride)});
            };
            copy_block(frame.constant(0));
            frame.count_up(frame.constant(space::copy_block), size, space::copy_block, copy_block);
            count.set(before + size);
        });
        fill_cursor(frame, cursor, count.get(), true);
    });
}

}  // namespace

Value cursor_of(Frame& frame, const Inst& inst) {
    const Value cursors = frame.context_member(SHOAL_MEMBER(abi::Context, cursors));
    return frame.element(SHOAL_MEMBER(Cursor, first), cursors, frame.constant(inst.cursor.index()));
}

Value view_of(Frame& frame, const Inst& inst) {
    return frame.address_word(frame.layout.index(inst.grid));
}

Value search(Frame& frame, const Inst& inst, const Values& args) {
    const auto call = [&] { frame.call(ir::name_of(inst.op), inst, args, {}); };
    frame.unless_idle([&] {
        if (!inst.fast_path) return call();
        if (inst.op == Op::find_runs) return find_runs_of_rows(frame, inst, args, call);
        find_slots_in_strips(frame, inst, args, call);
    });
    return frame.read(SHOAL_MEMBER(Cursor, no_wrap), cursor_of(frame, inst)) != 0;
}

}  // namespace shoal::lower
