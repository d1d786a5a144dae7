// Lists and ranges as the sources of sets, and a chosen place as the value that is there.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/set_loops.hpp"

namespace shoal::check {

class ListSets : Part {
public:
    ListSets(const Foundations& foundations, Faults& faults, Lists& lists, Conversions& conversions,
             Operands& operands, SetLoops& set_loops)
        : Part(foundations),
          faults_(faults),
          lists_(lists),
          conversions_(conversions),
          operands_(operands),
          set_loops_(set_loops) {}

    // `each name in source`
    Set each(const Expr& expr);

    // A list of references is a set of agents, and any other a set of values that have no name.
    Set of(const Value& list);

    // Each member is a value, whatever the list holds.
    Set values_of(const Value& list, const std::string& name = "");

    // The member that a pick has chosen. If it has found none and the members are no references, the run
    // stops.
    Value member(const Set& members, const Value& chosen, const std::string& query);
    void require_found(Reg is_found, const std::string& query);

private:
    Set range(const Expr& expr);

    Faults& faults_;
    Lists& lists_;
    Conversions& conversions_;
    Operands& operands_;
    SetLoops& set_loops_;
};

}  // namespace shoal::check
