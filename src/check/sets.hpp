// From a set as it is written to a description of it.
#pragma once

#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/filters.hpp"
#include "check/nearest.hpp"
#include "check/operands.hpp"
#include "check/picks.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Sets {
public:
    Sets(const Scope& scope, const Diagnostics& diagnostics, const Symbols& symbols, Builder& builder,
         const Types& types, Operands& operands, Picks& picks, Nearest& nearest, Filters& filters)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          types_(types),
          operands_(operands),
          picks_(picks),
          nearest_(nearest),
          filters_(filters) {}

    // Refuses an expression that is not a set.
    Set lower(const Expr& expr);

private:
    Set few(const Expr& expr);
    Set operand(const Expr& expr);

    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    const Types& types_;
    Operands& operands_;
    Picks& picks_;
    Nearest& nearest_;
    Filters& filters_;
};

}  // namespace shoal::check
