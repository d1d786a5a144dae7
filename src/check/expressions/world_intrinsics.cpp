#include "check/expressions/world_intrinsics.hpp"

#include <fmt/format.h>

namespace shoal::check {
namespace {

template <int axis>
bool wraps(const ir::World& world) {
    return world.topology.axes[axis].edge == Edge::wrap;
}

}  // namespace

const IntrinsicTable<WorldIntrinsics>& WorldIntrinsics::table() {
    static const IntrinsicTable<WorldIntrinsics> all = {
        {"min-x", input(ir::Input::min, 0)},
        {"min-y", input(ir::Input::min, 1)},
        {"min-z", input(ir::Input::min, 2)},
        {"max-x", input(ir::Input::max, 0)},
        {"max-y", input(ir::Input::max, 1)},
        {"max-z", input(ir::Input::max, 2)},
        {"tick", input(ir::Input::tick, 0)},
        {"pointer", {0, 0, &WorldIntrinsics::pointer}},
        {"patch-at", {2, 2, &WorldIntrinsics::patch_at}},
        {"core-compass", fact([](const ir::World& world) { return world.compass; })},
        {"core-3d", fact([](const ir::World& world) { return world.topology.dimensions == 3; })},
        {"core-has-patches", fact([](const ir::World& world) { return world.has_patches; })},
        {"core-wraps-x", fact(wraps<0>)},
        {"core-wraps-y", fact(wraps<1>)},
        {"core-wraps-z", fact(wraps<2>)},
        {"core-offset", {2, 2, &WorldIntrinsics::offset}},
        {"core-length", {1, 1, &WorldIntrinsics::length}},
        {"core-wrap", {1, 1, &WorldIntrinsics::wrap}},
        {"core-stays-inside", {1, 1, &WorldIntrinsics::is_reachable}},
        {"core-heading", {1, 1, &WorldIntrinsics::wrap_degrees}},
    };
    return all;
}

Intrinsic<WorldIntrinsics> WorldIntrinsics::input(ir::InputId first, int axis) {
    return {0, 0,
            [=](WorldIntrinsics& group, const Expr& call) { return group.read_input(first, axis, call); }};
}

// A fact is a constant, so the prelude can choose its code by it.
Intrinsic<WorldIntrinsics> WorldIntrinsics::fact(bool (*holds)(const ir::World&)) {
    const auto lower = [holds](WorldIntrinsics& group, const Expr&) {
        return boolean_value(group.b_.boolean(holds(group.program_.world)));
    };
    return {0, 0, lower};
}

Value WorldIntrinsics::read_input(ir::InputId first, int axis, const Expr& call) {
    if (scope_->section == ir::Section::world)
        diagnostics_.refuse(call.where,
                            fmt::format("only params can be used here, and `{}` is not one", call.text));
    if (axis >= program_.dimensions()) diagnostics_.refuse(call.where, "this world has only two dimensions");
    return number_value(b_.input(first.plus(axis)));
}

Value WorldIntrinsics::pointer(const Expr& call) {
    if (!scope_->has_pointer()) diagnostics_.refuse(call.where, "`pointer` is known only in `brush:`");
    return vector_value(geometry_.pointer());
}

Value WorldIntrinsics::patch_at(const Expr& call) {
    symbols_.need_patches(call.where, "`patch-at`");
    return patch_value(geometry_.patch_at(operands_.coordinates(call)));
}

Value WorldIntrinsics::offset(const Expr& call) {
    const Regs from = argument(call, 0);
    const Regs to = argument(call, 1);
    return vector_value(geometry_.offset(from, to));
}

}  // namespace shoal::check
