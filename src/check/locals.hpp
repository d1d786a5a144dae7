// The statements that declare a local name.
#pragma once

#include "check/agent_lists.hpp"
#include "check/conversions.hpp"
#include "check/diagnostics.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Locals {
public:
    Locals(Scope& scope, Diagnostics& diagnostics, const Symbols& symbols, Types& types,
           Conversions& conversions, Operands& operands, AgentLists& agent_lists)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          types_(types),
          conversions_(conversions),
          operands_(operands),
          agent_lists_(agent_lists) {}

    void let(const Statement& statement);

private:
    Value initial_value(const Statement& statement);

    Scope& scope_;
    Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Types& types_;
    Conversions& conversions_;
    Operands& operands_;
    AgentLists& agent_lists_;
};

}  // namespace shoal::check
