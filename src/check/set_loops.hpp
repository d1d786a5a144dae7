// Loops over the members of a set, and the filters that each candidate must pass.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/draws.hpp"
#include "check/geometry.hpp"
#include "check/operands.hpp"
#include "check/recursion.hpp"
#include "check/references.hpp"
#include "check/scope.hpp"

namespace shoal::check {

class SetLoops {
public:
    SetLoops(const ir::Program& program, Scope& scope, Builder& builder, Draws& draws, Geometry& geometry,
             Agents& agents, References& references, Operands& operands,
             ExpressionLowering& expression_lowering)
        : program_(program),
          scope_(scope),
          b_(builder),
          draws_(draws),
          geometry_(geometry),
          agents_(agents),
          references_(references),
          operands_(operands),
          expression_lowering_(expression_lowering) {}

    // Runs the body for each member, as the current agent. This must be inside a stage.
    void for_each(const Set& members, const Visit& body);

    // Runs the body for each living entry of a list. The current agent stays as it is.
    void for_each_entry(ListId list, const std::vector<TableId>& tables, const Visit& body);

    // Makes a candidate the current agent, and runs the body if it passes the set's filters.
    void if_member(const Set& members, const Agent& candidate, const Regs& origin, const Visit& body);

    // The point that `offset` and `distance` are measured from. It is empty if there is none.
    Regs origin_for(const Set& members);

private:
    void for_each_in_table(const Set& members, TableId table, const Regs& origin, const Visit& body);
    Reg reach_of(const Filter& local);
    Reg passes(const Filter& filter, const Set& members, const Agent& candidate);

    const ir::Program& program_;
    Scope& scope_;
    Builder& b_;
    Draws& draws_;
    Geometry& geometry_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    ExpressionLowering& expression_lowering_;
};

}  // namespace shoal::check
