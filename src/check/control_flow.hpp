// `where`, `repeat` and `while`.
#pragma once

#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/draws.hpp"
#include "check/faults.hpp"
#include "check/operands.hpp"
#include "check/recursion.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class ControlFlow {
public:
    ControlFlow(Scope& scope, Diagnostics& diagnostics, const Symbols& symbols, Builder& builder,
                Draws& draws, Faults& faults, Operands& operands, Stages& stages,
                BlockLowering& block_lowering)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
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

    Scope& scope_;
    Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Draws& draws_;
    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    BlockLowering& block_lowering_;
};

}  // namespace shoal::check
