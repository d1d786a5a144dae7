// `die` and `kill`, and the rule that a dead pet runs nothing more.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/operands.hpp"
#include "check/references.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Deaths {
public:
    Deaths(const ir::Program& program, const Scope& scope, const Diagnostics& diagnostics, Builder& builder,
           const Types& types, Agents& agents, References& references, Operands& operands, Stages& stages)
        : program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          b_(builder),
          types_(types),
          agents_(agents),
          references_(references),
          operands_(operands),
          stages_(stages) {}

    void die(const Statement& statement);
    void kill(const Statement& statement);

    // Follows what `write` emits with a test that leaves the current pet's block, if that code can kill it.
    void leave_if_killed_by(const Action& write);

private:
    const ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    Builder& b_;
    const Types& types_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
};

}  // namespace shoal::check
