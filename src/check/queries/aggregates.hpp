// The queries that make one value of a set: `count`, `mean`, `one-of`, `nearest` and their like.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/builder.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/types.hpp"
#include "check/foundations/warnings.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/extremes.hpp"
#include "check/queries/nearest.hpp"
#include "check/queries/others.hpp"
#include "check/queries/reductions.hpp"
#include "check/queries/set_loops.hpp"
#include "check/queries/sets.hpp"

namespace shoal::check {

class Aggregates {
public:
    Aggregates(Builder& builder, const Types& types, Warnings& warnings, Draws& draws, Operands& operands,
               Stages& stages, SetLoops& set_loops, AgentLists& agent_lists, Reductions& reductions,
               Others& others, Extremes& extremes, RandomPicks& random_picks, Nearest& nearest, Sets& sets)
        : b_(builder),
          types_(types),
          warnings_(warnings),
          draws_(draws),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          reductions_(reductions),
          others_(others),
          extremes_(extremes),
          random_picks_(random_picks),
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
    Others& others_;
    Extremes& extremes_;
    RandomPicks& random_picks_;
    Nearest& nearest_;
    Sets& sets_;
};

}  // namespace shoal::check
