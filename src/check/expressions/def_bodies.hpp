// The lines of a def, and how its result comes out of them.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class DefBodies : Part {
public:
    DefBodies(const Foundations& foundations, Lists& lists, Operands& operands, Stages& stages,
              BlockLowering& block_lowering)
        : Part(foundations),
          lists_(lists),
          operands_(operands),
          stages_(stages),
          block_lowering_(block_lowering) {}

    // Its parameters must be bound.
    Value lower(const syntax::Routine& def);

private:
    Value result_of(const syntax::Routine& def, const Statement& line);
    Value lower_straight(const syntax::Routine& def);

    Lists& lists_;
    Operands& operands_;
    Stages& stages_;
    BlockLowering& block_lowering_;
};

}  // namespace shoal::check
