// The queries that make one value of a set: `count`, `mean`, `one-of`, `nearest` and their like.
#pragma once

#include "check/agent_lists.hpp"
#include "check/builder.hpp"
#include "check/draws.hpp"
#include "check/nearest.hpp"
#include "check/operands.hpp"
#include "check/picks.hpp"
#include "check/reductions.hpp"
#include "check/set_loops.hpp"
#include "check/sets.hpp"
#include "check/stages.hpp"
#include "check/types.hpp"
#include "check/warnings.hpp"

namespace shoal::check {

class Aggregates {
public:
    Aggregates(Builder& builder, const Types& types, Warnings& warnings, Draws& draws, Operands& operands,
               Stages& stages, SetLoops& set_loops, AgentLists& agent_lists, Reductions& reductions,
               Picks& picks, Nearest& nearest, Sets& sets)
        : b_(builder),
          types_(types),
          warnings_(warnings),
          draws_(draws),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          reductions_(reductions),
          picks_(picks),
          nearest_(nearest),
          sets_(sets) {}

    Value lower(const Expr& query);

private:
    Value reduction(const Expr& query, const Set& members);
    Value deviation(const Expr& query, const Set& members);
    Value median(const Expr& query, const Set& members);
    Value extreme_member(const Expr& query, const Set& members);
    Value report(const Expr& query, bool allows_vectors = false);

    Builder& b_;
    const Types& types_;
    Warnings& warnings_;
    Draws& draws_;
    Operands& operands_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Reductions& reductions_;
    Picks& picks_;
    Nearest& nearest_;
    Sets& sets_;
};

}  // namespace shoal::check
