// Hands each kind of statement to the part that lowers it.
#pragma once

#include "check/expressions/locals.hpp"
#include "check/foundations/limits.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/agent_blocks.hpp"
#include "check/statements/assignments.hpp"
#include "check/statements/births.hpp"
#include "check/statements/commands.hpp"
#include "check/statements/control_flow.hpp"
#include "check/statements/deaths.hpp"
#include "check/statements/match.hpp"

namespace shoal::check {

class Statements : Part {
public:
    Statements(const Foundations& foundations, Limits& limits, Locals& locals, Assignments& assignments,
               AgentBlocks& agent_blocks, Births& births, Deaths& deaths, Commands& commands,
               ControlFlow& control_flow, Match& match)
        : Part(foundations),
          limits_(limits),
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
    void lines(Lines statements);

private:
    void lower(const Statement& statement, Lines later);

    Limits& limits_;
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
