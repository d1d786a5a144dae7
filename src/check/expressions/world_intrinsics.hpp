// The intrinsics for the world's bounds, clock and geometry.
#pragma once

#include "check/agents/geometry.hpp"
#include "check/agents/operands.hpp"
#include "check/expressions/intrinsic.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class WorldIntrinsics : Part {
public:
    WorldIntrinsics(const Foundations& foundations, Geometry& geometry, Operands& operands)
        : Part(foundations), geometry_(geometry), operands_(operands) {}

    static const IntrinsicTable<WorldIntrinsics>& table();

private:
    static Intrinsic<WorldIntrinsics> input(ir::InputId first, int axis);
    static Intrinsic<WorldIntrinsics> fact(bool (*holds)(const ir::World&));

    Value read_input(ir::InputId first, int axis, const Expr& call);
    Value pointer(const Expr& call);
    Value patch_at(const Expr& call);
    Value offset(const Expr& call);
    Value length(const Expr& call) { return number_value(geometry_.length_of(argument(call, 0))); }
    Value wrap(const Expr& call) { return vector_value(geometry_.wrap(argument(call, 0))); }
    Value is_reachable(const Expr& call) { return boolean_value(geometry_.is_reachable(argument(call, 0))); }
    Value wrap_degrees(const Expr& call) {
        return number_value(geometry_.wrap_degrees(argument(call, 0)[0]));
    }

    // The prelude is trusted to pass the right type.
    Regs argument(const Expr& call, std::size_t n) { return operands_.value(call.args[n]).parts; }

    Geometry& geometry_;
    Operands& operands_;
};

}  // namespace shoal::check
