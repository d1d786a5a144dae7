// Loops over the members of a set, and the filters that each candidate must pass.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/links.hpp"
#include "check/agents/lists.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class SetLoops : Part {
public:
    SetLoops(const Foundations& foundations, Draws& draws, Geometry& geometry, Agents& agents,
             References& references, Operands& operands, ExpressionLowering& expression_lowering,
             Lists& lists, Links& links)
        : Part(foundations),
          draws_(draws),
          geometry_(geometry),
          agents_(agents),
          references_(references),
          operands_(operands),
          expression_lowering_(expression_lowering),
          lists_(lists),
          links_(links) {}

    // Runs the body for each member, as the current agent. This must be inside a stage.
    void for_each(const Set& members, const Visit& body);

    // Runs the body for each living entry of a list. The current agent stays as it is.
    void for_each_entry(ListId list, const std::vector<TableId>& tables, const Visit& body,
                        FieldId mark = {});

    // Makes a candidate the current agent, and runs the body if it passes the set's filters.
    void if_member(const Set& members, const Agent& candidate, const Regs& origin, const Visit& body);

    // Whether an agent is one of those that the set's filters choose from.
    Reg is_entry(const Set& members, const Agent& agent);

    // The member of an `each` at a place; and the living agent, or nobody, at a place of a list of
    // references.
    Value value_at(const Each& each, Reg place);
    Reg item_at(const Set& members, Reg place) {
        return references_.living(lists_.at(members.items, place)).reg();
    }

    // For a set of a pet's links or of its neighbours by them: their run, and the one at a place in it.
    Links::Run run_of(const Set& members) {
        return links_.run_of(members.adjacency, members.linked_pet->slot);
    }
    Agent linked_at(const Set& members, const Links::Run& run, Reg place);

    // The patch in that column and row of a tile.
    Reg patch_of_tile(const Set& members, Reg column, Reg row);

    // The point that `offset` and `distance` are measured from. It is empty if there is none.
    Regs origin_for(const Set& members);

    // The handle and the count of the agents that fit the set's equality.
    Regs find_matches(const Set& members, const Equality& equality);

    // How far the filter's members can be from its centre, along any axis.
    Reg reach_of(const Filter& local);

private:
    void for_each_unfiltered(const Set& members, const Visit& body);
    void for_each_on_patches(const Set& members, const Regs& origin, const Visit& body);
    void for_each_in_table(const Set& members, TableId table, const Regs& origin, const Visit& body);
    Reg is_in_tile(const Set& tile, Reg patch);
    Reg passes(const Filter& filter, const Set& members, const Agent& candidate);

    Draws& draws_;
    Geometry& geometry_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    ExpressionLowering& expression_lowering_;
    Lists& lists_;
    Links& links_;
};

}  // namespace shoal::check
