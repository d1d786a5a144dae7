// The queries that make one value of a set: `count`, `mean`, `one-of`, `nearest` and their like.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/warnings.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/extremes.hpp"
#include "check/queries/list_sets.hpp"
#include "check/queries/nearest.hpp"
#include "check/queries/others.hpp"
#include "check/queries/reductions.hpp"
#include "check/queries/set_loops.hpp"
#include "check/queries/sets.hpp"

namespace shoal::check {

class Aggregates : Part {
public:
    Aggregates(const Foundations& foundations, Warnings& warnings, Draws& draws, Operands& operands,
               Stages& stages, SetLoops& set_loops, AgentLists& agent_lists, Reductions& reductions,
               Others& others, Extremes& extremes, Nearest& nearest, Sets& sets, ListSets& list_sets)
        : Part(foundations),
          warnings_(warnings),
          draws_(draws),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          reductions_(reductions),
          others_(others),
          extremes_(extremes),
          nearest_(nearest),
          sets_(sets),
          list_sets_(list_sets) {}

    // Any but `list`.
    Value lower(const Expr& query);

    // `sum`, `mean`, `min` or `max`.
    Value reduction(const std::string& word, const Set& members, const Expr& report);

    // What stands for the member of an `each`, in place of a `report`.
    static Expr own_value(Location where) { return {Expr::Kind::name, where, Each::current}; }

private:
    // A query that needs a value of each member.
    struct Measure {
        const std::string& word;
        const Expr& report;
    };

    [[nodiscard]] Expr implied_report(const Expr& query, const Set& members) const;
    Value measure(const Measure& query, const Set& members);
    Value deviation(const Measure& query, const Set& members);
    Value median(const Measure& query, const Set& members);
    Value extreme_member(const Measure& query, const Set& members);
    Value report(const Measure& query, bool allows_vectors = false);

    Warnings& warnings_;
    Draws& draws_;
    Operands& operands_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Reductions& reductions_;
    Others& others_;
    Extremes& extremes_;
    Nearest& nearest_;
    Sets& sets_;
    ListSets& list_sets_;
};

}  // namespace shoal::check
