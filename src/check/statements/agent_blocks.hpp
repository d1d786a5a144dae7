// Agent blocks such as `birds:`, in each kind of step.
#pragma once

#include <map>

#include <variant>
#include "check/agents/agents.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/set_loops.hpp"
#include "check/queries/sets.hpp"
#include "check/statements/movement.hpp"

namespace shoal::check {

class AgentBlocks : Part {
public:
    AgentBlocks(const Foundations& foundations, Draws& draws, Agents& agents, References& references,
                Stages& stages, SetLoops& set_loops, AgentLists& agent_lists, Sets& sets, Movement& movement,
                BlockLowering& block_lowering, Operands& operands)
        : Part(foundations),
          draws_(draws),
          agents_(agents),
          references_(references),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          sets_(sets),
          movement_(movement),
          block_lowering_(block_lowering),
          operands_(operands) {}

    void lower(const Statement& block);

    // The body of a `step staged:` section.
    void lower_staged(const syntax::Statements& section);

    // Runs statements as one agent, in a scope that it leaves if it dies.
    void run_as(const Agent& agent, const syntax::Statements& body) { run_as(agent, surroundings(), body); }

private:
    // What a block takes from the code around it. The query that finds its members changes both.
    struct Surroundings {
        std::optional<Agent> self;
        Draws::Path draw_path;
    };

    [[nodiscard]] Surroundings surroundings() const { return {scope_->self, draws_.path()}; }
    void run_as(Agent agent, const Surroundings& outside, const syntax::Statements& body);
    // A set or a list, or else one agent.
    std::variant<Set, Value> head_of(const Expr& head);
    Set simultaneous_members(const Expr& head);

    void ask_in_turn(const Set& members, const syntax::Statements& body);
    void ask_together(const Set& members, const syntax::Statements& body);
    void loop_in_turn(const Set& members, const syntax::Statements& body);
    void visit_neighbors(const Set& members, const syntax::Statements& body);
    void run_for_one(const Value& member, const syntax::Statements& body);
    void mark_members(const Set& members);

    Draws& draws_;
    Agents& agents_;
    References& references_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Sets& sets_;
    Movement& movement_;
    BlockLowering& block_lowering_;
    Operands& operands_;

    std::map<TableId, FieldId> chosen_marks_;  // the columns that mark_members() fills
};

}  // namespace shoal::check
