// `where`, `repeat` and `while`.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class ControlFlow : Part {
public:
    ControlFlow(const Foundations& foundations, Draws& draws, Faults& faults, Operands& operands,
                Stages& stages, BlockLowering& block_lowering)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          operands_(operands),
          stages_(stages),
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
    BlockLowering& block_lowering_;
};

}  // namespace shoal::check
