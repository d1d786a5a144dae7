// What a bare name means.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/calls.hpp"
#include "check/conversions.hpp"
#include "check/diagnostics.hpp"
#include "check/geometry.hpp"
#include "check/monitors.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"
#include "check/warnings.hpp"

namespace shoal::check {

class Names {
public:
    Names(const ir::Program& program, const Scope& scope, const Diagnostics& diagnostics,
          const Symbols& symbols, Builder& builder, Warnings& warnings, Conversions& conversions,
          Geometry& geometry, Agents& agents, Monitors& monitors, Calls& calls)
        : program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          warnings_(warnings),
          conversions_(conversions),
          geometry_(geometry),
          agents_(agents),
          monitors_(monitors),
          calls_(calls) {}

    Value lower(const Expr& name, const Type* expected);

private:
    std::optional<Value> expected_enum_value(const Expr& name, const Type& expected);
    std::optional<Value> reserved(const Expr& name);
    Value offset_or_distance(const Expr& name);
    Value global_value(const Expr& name, const Global& global);
    Value param_value(int index);

    const ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Warnings& warnings_;
    Conversions& conversions_;
    Geometry& geometry_;
    Agents& agents_;
    Monitors& monitors_;
    Calls& calls_;
};

}  // namespace shoal::check
