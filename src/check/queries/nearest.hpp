// Choosing members of a set by distance. Equal distances go by id.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/warnings.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/picks.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class Nearest : Part {
public:
    Nearest(const Foundations& foundations, Warnings& warnings, Geometry& geometry, Agents& agents,
            Stages& stages, SetLoops& set_loops, AgentLists& agent_lists, Picks& picks)
        : Part(foundations),
          warnings_(warnings),
          geometry_(geometry),
          agents_(agents),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          picks_(picks) {}

    Value one(const Set& members, Location where);
    Set few(const Set& members, Reg wanted, Location where);

    // A few of the nearest members, with all that tie for nearest. Unlike the others, it leaves nobody out.
    Set closest(const Set& members);

    // Fills an empty list with that many of the nearest, in order of distance. It leaves nobody out either.
    void push_nearest(const Set& members, Reg wanted, ListId list);

private:
    [[nodiscard]] bool can_search(const Set& members) const;
    Set candidates_of(Set members, Location where);
    Picks::Score score_of(const Agent& agent, const Regs& origin);
    void push_by_distance(ListId list, const Agent& agent, const Regs& origin);
    void search_table(const Set& members, TableId table, Reg wanted, ListId list);

    Warnings& warnings_;
    Geometry& geometry_;
    Agents& agents_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Picks& picks_;
};

}  // namespace shoal::check
