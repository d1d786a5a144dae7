// `where`, `repeat` and `while`.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"
#include "check/statements/event_loops.hpp"

namespace shoal::check {

class ControlFlow : Part {
public:
    ControlFlow(const Foundations& foundations, Draws& draws, Faults& faults, Operands& operands,
                Stages& stages, EventLoops& event_loops, BlockLowering& block_lowering)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          operands_(operands),
          stages_(stages),
          event_loops_(event_loops),
          block_lowering_(block_lowering) {}

    void where(const Statement& statement);
    void loop(const Statement& statement);

private:
    void repeat_loop(const Statement& statement);
    void while_loop(const Statement& statement);

    Draws& draws_;
    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    EventLoops& event_loops_;
    BlockLowering& block_lowering_;
};

}  // namespace shoal::check
