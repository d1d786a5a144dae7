// `die` and `kill`, and the rule that a dead pet runs nothing more.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Deaths : Part {
public:
    Deaths(const Foundations& foundations, Agents& agents, References& references, Operands& operands,
           Stages& stages)
        : Part(foundations), agents_(agents), references_(references), operands_(operands), stages_(stages) {}

    void die(const Statement& statement);
    void kill(const Statement& statement);

    // Follows what `write` emits with a test that leaves the current pet's block, if that code can kill it.
    void leave_if_killed_by(const Action& write);

private:
    Agents& agents_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
};

}  // namespace shoal::check
