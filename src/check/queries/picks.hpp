// Choosing members of a set: by a score, or at random.
#pragma once

#include <functional>

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/builder.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/scope.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class Picks {
public:
    struct Score {
        Reg rank;  // a number
        Reg tie;   // an integer, which decides between equal ranks
    };

    Picks(const Scope& scope, Builder& builder, Draws& draws, Conversions& conversions, Agents& agents,
          References& references, Stages& stages, SetLoops& set_loops, AgentLists& agent_lists)
        : scope_(scope),
          b_(builder),
          draws_(draws),
          conversions_(conversions),
          agents_(agents),
          references_(references),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists) {}

    // The member with the least score, or nobody. One whose rank is NaN is passed over.
    Value least(const Set& members, const std::function<Score(const Agent&)>& score_of);

    Value random_one(const Set& members);
    Set random_few(const Set& members, Reg wanted);

    // The agent at an index of the set's base, before any filter. It is nobody unless it is of that table.
    Reg entry_at(const Set& members, TableId table, Reg index);

private:
    Reg count_entries(const Set& members);
    Reg count_entries(const Set& members, TableId table);
    void assign_reference(const Regs& variables, const Set& members, const Agent& agent);
    void sample(const Set& members, Reg tries, const Visit& body);
    void push_samples(const Set& members, Reg wanted, ListId list, Reg found);

    const Scope& scope_;
    Builder& b_;
    Draws& draws_;
    Conversions& conversions_;
    Agents& agents_;
    References& references_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
};

}  // namespace shoal::check
