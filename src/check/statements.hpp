// Hands each kind of statement to the part that lowers it.
#pragma once

#include "check/agent_blocks.hpp"
#include "check/assignments.hpp"
#include "check/births.hpp"
#include "check/builder.hpp"
#include "check/commands.hpp"
#include "check/control_flow.hpp"
#include "check/deaths.hpp"
#include "check/diagnostics.hpp"
#include "check/limits.hpp"
#include "check/locals.hpp"
#include "check/match.hpp"
#include "check/scope.hpp"

namespace shoal::check {

class Statements {
public:
    Statements(Limits& limits, Scope& scope, Diagnostics& diagnostics, Builder& builder, Locals& locals,
               Assignments& assignments, AgentBlocks& agent_blocks, Births& births, Deaths& deaths,
               Commands& commands, ControlFlow& control_flow, Match& match)
        : limits_(limits),
          scope_(scope),
          diagnostics_(diagnostics),
          b_(builder),
          locals_(locals),
          assignments_(assignments),
          agent_blocks_(agent_blocks),
          births_(births),
          deaths_(deaths),
          commands_(commands),
          control_flow_(control_flow),
          match_(match) {}

    // An error in one statement does not stop the checking of the next.
    void block(const syntax::Statements& statements);

private:
    void lower(const Statement& statement);

    Limits& limits_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    Builder& b_;
    Locals& locals_;
    Assignments& assignments_;
    AgentBlocks& agent_blocks_;
    Births& births_;
    Deaths& deaths_;
    Commands& commands_;
    ControlFlow& control_flow_;
    Match& match_;
};

}  // namespace shoal::check
