// `where`, `repeat` and `while`, and the ways out of them.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"
#include "check/statements/event_loops.hpp"

namespace shoal::check {

class ControlFlow : Part {
public:
    ControlFlow(const Foundations& foundations, Draws& draws, Faults& faults, Operands& operands,
                EventLoops& event_loops, BlockLowering& block_lowering, Lists& lists)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          operands_(operands),
          event_loops_(event_loops),
          block_lowering_(block_lowering),
          lists_(lists) {}

    void where(const Statement& statement);
    void loop(const Statement& statement);
    void leave_loop(const Statement& statement);  // `break`
    void leave(const Statement& statement);       // `return`, or a def's last line

private:
    void repeat_loop(const Statement& statement);
    void list_loop(const Statement& statement);
    void run_pass(const Statement& loop);
    void while_loop(const Statement& statement);

    Draws& draws_;
    Faults& faults_;
    Operands& operands_;
    EventLoops& event_loops_;
    BlockLowering& block_lowering_;
    Lists& lists_;
};

}  // namespace shoal::check
