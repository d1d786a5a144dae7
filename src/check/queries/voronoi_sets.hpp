// `voronoi birds`. Each way of finding the neighbours is exact, so all give the same ones, in order of id.
#pragma once

#include "check/queries/nearest.hpp"
#include "check/queries/sharing.hpp"

namespace shoal::check {

class VoronoiSets : Part {
public:
    VoronoiSets(const Foundations& foundations, Geometry& geometry, Agents& agents, Stages& stages,
                SetLoops& set_loops, AgentLists& agent_lists, Sharing& sharing, Nearest& nearest)
        : Part(foundations),
          geometry_(geometry),
          agents_(agents),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          sharing_(sharing),
          nearest_(nearest) {}

    // The current agent's neighbours among those sites.
    Set among(Set sites, Location where);

private:
    struct Search {
        Set sites;  // without the asker
        Agent asker;
        Regs centre;
        ListId found;
    };

    void check_world(const Set& sites, Location where) const;
    void fill(const Search& search);
    void search_diagram(const Search& search);
    void search_outwards(const Search& search);
    Reg keep_neighbors(const Search& search);

    Geometry& geometry_;
    Agents& agents_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Sharing& sharing_;
    Nearest& nearest_;
};

}  // namespace shoal::check
