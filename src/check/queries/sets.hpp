// From a set as it is written to a description of it.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/filters.hpp"
#include "check/queries/nearest.hpp"
#include "check/queries/picks.hpp"

namespace shoal::check {

class Sets : Part {
public:
    Sets(const Foundations& foundations, Operands& operands, Picks& picks, Nearest& nearest, Filters& filters)
        : Part(foundations), operands_(operands), picks_(picks), nearest_(nearest), filters_(filters) {}

    // Refuses an expression that is not a set.
    Set lower(const Expr& expr);

private:
    Set few(const Expr& expr);
    Set operand(const Expr& expr);

    Operands& operands_;
    Picks& picks_;
    Nearest& nearest_;
    Filters& filters_;
};

}  // namespace shoal::check
