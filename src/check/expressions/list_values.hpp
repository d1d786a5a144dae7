// Literals of lists, their elements, and `in`.
#pragma once

#include "check/agents/comparisons.hpp"
#include "check/agents/places.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class ListValues : Part {
public:
    ListValues(const Foundations& foundations, Lists& lists, Conversions& conversions, References& references,
               Comparisons& comparisons, Operands& operands, Places& places, Stages& stages,
               SetLoops& set_loops, Faults& faults)
        : Part(foundations),
          lists_(lists),
          conversions_(conversions),
          references_(references),
          comparisons_(comparisons),
          operands_(operands),
          places_(places),
          stages_(stages),
          set_loops_(set_loops),
          faults_(faults) {}

    Value literal(const Expr& expr, const Type* expected);
    Value element(const Expr& index);

    // `value in list`, or `agent in set`.
    Value contains(const Expr& expr);

private:
    Value grid(const Expr& rows, const Type& type);
    Reg is_member(const Value& reference, const Set& members);

    Lists& lists_;
    Conversions& conversions_;
    References& references_;
    Comparisons& comparisons_;
    Operands& operands_;
    Places& places_;
    Stages& stages_;
    SetLoops& set_loops_;
    Faults& faults_;
};

}  // namespace shoal::check
