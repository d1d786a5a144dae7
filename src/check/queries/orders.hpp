// Sets in an order: that of `by`, or that in which `list` takes their members.
#pragma once

#include "check/foundations/part.hpp"
#include "check/queries/sharing.hpp"

namespace shoal::check {

class Orders : Part {
public:
    Orders(const Foundations& foundations, Draws& draws, Faults& faults, Agents& agents, Operands& operands,
           SetLoops& set_loops, AgentLists& agent_lists, Sharing& sharing)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          agents_(agents),
          operands_(operands),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          sharing_(sharing) {}

    // The members with the least keys, in ascending order. Equals come at random. Without a number, all do.
    Set by(const Set& members, const Expr& key, Reg wanted = {});

    // The first members of a set that has an order.
    Set first(const Set& members, Reg wanted);

    // By id, unless the set has an order of its own.
    Set for_a_list(const Set& members);

private:
    Reg rank_of(const Expr& key);
    Set sorted(const Set& members, Reg wanted, const std::function<void(ListId, const Agent&)>& push);
    Set contenders(const Set& members, const Expr& key, Reg wanted);

    Draws& draws_;
    Faults& faults_;
    Agents& agents_;
    Operands& operands_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Sharing& sharing_;
};

}  // namespace shoal::check
