// Finds a built-in function by name: a set, an intrinsic, or one of the prelude's defs.
#pragma once

#include "check/agents/conversions.hpp"
#include "check/expressions/agent_intrinsics.hpp"
#include "check/expressions/inliner.hpp"
#include "check/expressions/link_intrinsics.hpp"
#include "check/expressions/list_intrinsics.hpp"
#include "check/expressions/maths_intrinsics.hpp"
#include "check/expressions/terrain_intrinsics.hpp"
#include "check/expressions/view_values.hpp"
#include "check/expressions/world_intrinsics.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/builtin_sets.hpp"

namespace shoal::check {

class Builtins : Part {
public:
    Builtins(const Foundations& foundations, Conversions& conversions, BuiltinSets& builtin_sets,
             Inliner& inliner, MathsIntrinsics& maths_intrinsics, WorldIntrinsics& world_intrinsics,
             AgentIntrinsics& agent_intrinsics, ViewValues& view_values, ListIntrinsics& list_intrinsics,
             LinkIntrinsics& link_intrinsics, TerrainIntrinsics& terrain_intrinsics)
        : Part(foundations),
          conversions_(conversions),
          builtin_sets_(builtin_sets),
          inliner_(inliner),
          maths_intrinsics_(maths_intrinsics),
          world_intrinsics_(world_intrinsics),
          agent_intrinsics_(agent_intrinsics),
          view_values_(view_values),
          list_intrinsics_(list_intrinsics),
          link_intrinsics_(link_intrinsics),
          terrain_intrinsics_(terrain_intrinsics) {}

    // Those that a model may use, with the prelude's actions, in alphabetical order.
    static const std::vector<std::string>& names();

    // Nothing, if the name or call is of no built-in function.
    std::optional<Value> call(const Expr& expr);

private:
    Conversions& conversions_;
    BuiltinSets& builtin_sets_;
    Inliner& inliner_;
    MathsIntrinsics& maths_intrinsics_;
    WorldIntrinsics& world_intrinsics_;
    AgentIntrinsics& agent_intrinsics_;
    ViewValues& view_values_;
    ListIntrinsics& list_intrinsics_;
    LinkIntrinsics& link_intrinsics_;
    TerrainIntrinsics& terrain_intrinsics_;
};

}  // namespace shoal::check
