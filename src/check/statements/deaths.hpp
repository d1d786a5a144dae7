// `die` and `kill`, and the rule that a dead pet or link runs nothing more.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/links.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Deaths : Part {
public:
    Deaths(const Foundations& foundations, Agents& agents, References& references, Operands& operands,
           Stages& stages, Links& links)
        : Part(foundations),
          agents_(agents),
          references_(references),
          operands_(operands),
          stages_(stages),
          links_(links) {}

    void die(const Statement& statement);
    void kill(const Statement& statement);

    // Follows what `write` emits with a test that leaves the current agent's block, if that code can kill it.
    void leave_if_killed_by(const Action& write);

private:
    [[nodiscard]] std::optional<Agent> find_current_mortal() const;
    void remove(const Agent& agent);
    void remove_links_of(const Agent& pet);

    Agents& agents_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
    Links& links_;
};

}  // namespace shoal::check
