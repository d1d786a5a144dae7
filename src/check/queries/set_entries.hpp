// The entries of a set: the agents that its filters choose from, numbered so that any can be reached at once.
#pragma once

#include "check/agents/geometry.hpp"
#include "check/agents/lists.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class SetEntries : Part {
public:
    SetEntries(const Foundations& foundations, Geometry& geometry, SetLoops& set_loops,
               AgentLists& agent_lists, Lists& lists)
        : Part(foundations),
          geometry_(geometry),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          lists_(lists) {}

    // Whether the entries are the square of patches around the current agent.
    [[nodiscard]] bool is_square_of_patches(const Set& members) const;

    struct Range {
        Reg count;    // with those that have died. A square that is wider than the world has none
        Reg matches;  // the handle, if the entries are those that fit the set's equality
        std::optional<Links::Run> run;
    };
    Range range_of(const Set& members);

    // The entry at an index. It is nobody unless it is a living agent of that table.
    Reg at(const Set& members, TableId table, Reg index);

    // Runs the body for the entry that a draw falls on, if that is someone.
    void draw(const Set& members, const Range& range, Reg key, const Visit& body);

private:
    Reg count(const Set& members);
    Reg count_in(const Set& members, TableId table);
    Reg rings_of_square(const Set& members);
    Reg side_of_square(const Set& members);
    Reg draw_from_square(const Set& members, Reg key);
    Reg draw_from_tile(const Set& members, Reg key);

    Geometry& geometry_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Lists& lists_;
};

}  // namespace shoal::check
