// Choosing the member of a set that has the least score.
#pragma once

#include <functional>

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class Picks : Part {
public:
    struct Score {
        Reg rank;  // a number
        Reg tie;   // an integer, which decides between equal ranks
    };

    Picks(const Foundations& foundations, Draws& draws, Conversions& conversions, Agents& agents,
          Stages& stages, SetLoops& set_loops, AgentLists& agent_lists)
        : Part(foundations),
          draws_(draws),
          conversions_(conversions),
          agents_(agents),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists) {}

    // Both give nobody for an empty set, and pass over a member whose rank is NaN.
    Value least(const Set& members, const std::function<Score(const Agent&)>& score_of);
    Value least_or_random_equal(const Set& members, const std::function<Reg()>& rank_of);

    // Variables that hold a reference to one of the set's members.
    Value declare_reference(const Set& members);
    void assign_reference(const Value& variables, const Agent& agent);
    Value read_reference(const Value& variables) { return {variables.type, b_.read(variables.parts)}; }

    // A random entry of a list of the set's members, or nobody if it is empty.
    Value random_entry(const Set& members, ListId list);

private:
    Reg id_of(const Value& reference);
    Value least_with_one_draw(const Set& members, const std::function<Reg()>& rank_of);
    Value least_with_drawn_ties(const Set& members, const std::function<Reg()>& rank_of);

    Draws& draws_;
    Conversions& conversions_;
    Agents& agents_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
};

}  // namespace shoal::check
