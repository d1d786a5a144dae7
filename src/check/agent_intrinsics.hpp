// The intrinsics that find or read agents.
#pragma once

#include "check/agent_lists.hpp"
#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/builtin_sets.hpp"
#include "check/filters.hpp"
#include "check/geometry.hpp"
#include "check/intrinsic.hpp"
#include "check/operands.hpp"
#include "check/picks.hpp"
#include "check/scope.hpp"
#include "check/sets.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class AgentIntrinsics {
public:
    AgentIntrinsics(const Scope& scope, const Symbols& symbols, Builder& builder, Geometry& geometry,
                    Agents& agents, Operands& operands, Stages& stages, AgentLists& agent_lists, Picks& picks,
                    Filters& filters, BuiltinSets& builtin_sets, Sets& sets)
        : scope_(scope),
          symbols_(symbols),
          b_(builder),
          geometry_(geometry),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          agent_lists_(agent_lists),
          picks_(picks),
          filters_(filters),
          builtin_sets_(builtin_sets),
          sets_(sets) {}

    static const IntrinsicTable<AgentIntrinsics>& table();

private:
    Value neighbor_at(const Expr& call);
    Value pet_at(const Expr& call);
    Value cluster_count(const Expr& call);
    Value sample(const Expr& call);
    Value motion(const Expr& call);
    Value own_heading(const Expr& call);

    const Scope& scope_;
    const Symbols& symbols_;
    Builder& b_;
    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    AgentLists& agent_lists_;
    Picks& picks_;
    Filters& filters_;
    BuiltinSets& builtin_sets_;
    Sets& sets_;
};

}  // namespace shoal::check
