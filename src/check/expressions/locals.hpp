// The statements that declare a local name.
#pragma once

#include "check/agents/conversions.hpp"
#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/agent_lists.hpp"

namespace shoal::check {

class Locals : Part {
public:
    Locals(const Foundations& foundations, Conversions& conversions, Operands& operands,
           AgentLists& agent_lists)
        : Part(foundations), conversions_(conversions), operands_(operands), agent_lists_(agent_lists) {}

    void let(const Statement& statement);

private:
    Value initial_value(const Statement& statement);

    Conversions& conversions_;
    Operands& operands_;
    AgentLists& agent_lists_;
};

}  // namespace shoal::check
