// From a set as it is written to a description of it.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/equalities.hpp"
#include "check/queries/filters.hpp"
#include "check/queries/nearest.hpp"
#include "check/queries/random_picks.hpp"

namespace shoal::check {

class Sets : Part {
public:
    Sets(const Foundations& foundations, Operands& operands, RandomPicks& random_picks, Nearest& nearest,
         Filters& filters, Equalities& equalities)
        : Part(foundations),
          operands_(operands),
          random_picks_(random_picks),
          nearest_(nearest),
          filters_(filters),
          equalities_(equalities) {}

    // Refuses an expression that is not a set.
    Set lower(const Expr& expr);

    // The two halves of `3 random birds` or `3 nearest birds`.
    Reg number_wanted(const Expr& expr);
    Set few(const Expr& expr, Reg wanted);

    // The member of a set such as `1 random birds`, or nobody.
    Value only_member(const Expr& expr);

private:
    Set operand(const Expr& expr);

    Operands& operands_;
    RandomPicks& random_picks_;
    Nearest& nearest_;
    Filters& filters_;
    Equalities& equalities_;
};

}  // namespace shoal::check
