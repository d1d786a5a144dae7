// Loops outside any agent block. One whose passes are single events, such as `1 random birds:`, is one stage,
// so that no pass pays for starting one.
#pragma once

#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class EventLoops : Part {
public:
    EventLoops(const Foundations& foundations, Stages& stages) : Part(foundations), stages_(stages) {}

    // Writes the loop of that statement, wherever it stands. `pass` is as for Builder::repeat().
    void repeat(const Statement& loop, Reg count, const std::function<void(Reg number, Reg integer)>& pass);

private:
    [[nodiscard]] bool needs_its_own_stage(const Statement& statement, const Statement& loop) const;
    [[nodiscard]] bool is_agent_or_list(const Expr& head, const Statement& loop, int depth = 0) const;
    void run_in_batches(Inst stage, const std::set<TableId>& changing);
    Reg batch_length(const std::set<TableId>& changing);

    Stages& stages_;
};

}  // namespace shoal::check
