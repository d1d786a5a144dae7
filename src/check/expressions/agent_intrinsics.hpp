// The intrinsics that find or read agents.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/intrinsic.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/builtin_sets.hpp"
#include "check/queries/filters.hpp"
#include "check/queries/picks.hpp"
#include "check/queries/sets.hpp"

namespace shoal::check {

class AgentIntrinsics : Part {
public:
    AgentIntrinsics(const Foundations& foundations, Geometry& geometry, Agents& agents, Operands& operands,
                    Stages& stages, AgentLists& agent_lists, SetEntries& entries, Picks& picks,
                    Filters& filters, BuiltinSets& builtin_sets, Sets& sets)
        : Part(foundations),
          geometry_(geometry),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          agent_lists_(agent_lists),
          entries_(entries),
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

    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    AgentLists& agent_lists_;
    SetEntries& entries_;
    Picks& picks_;
    Filters& filters_;
    BuiltinSets& builtin_sets_;
    Sets& sets_;
};

}  // namespace shoal::check
