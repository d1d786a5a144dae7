// What a bare name means.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/geometry.hpp"
#include "check/expressions/calls.hpp"
#include "check/expressions/locals.hpp"
#include "check/expressions/monitors.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/warnings.hpp"

namespace shoal::check {

class Names : Part {
public:
    Names(const Foundations& foundations, Warnings& warnings, Conversions& conversions, Geometry& geometry,
          Agents& agents, Monitors& monitors, Calls& calls, Locals& locals)
        : Part(foundations),
          warnings_(warnings),
          conversions_(conversions),
          geometry_(geometry),
          agents_(agents),
          monitors_(monitors),
          calls_(calls),
          locals_(locals) {}

    Value lower(const Expr& name, const Type* expected);

private:
    std::optional<Value> expected_enum_value(const Expr& name, const Type& expected);
    std::optional<Value> reserved(const Expr& name);
    Value offset_or_distance(const Expr& name);
    Value global_value(const Expr& name, const Global& global);
    Value param_value(int index);

    Warnings& warnings_;
    Conversions& conversions_;
    Geometry& geometry_;
    Agents& agents_;
    Monitors& monitors_;
    Calls& calls_;
    Locals& locals_;
};

}  // namespace shoal::check
