// The statements that declare a local name.
#pragma once

#include "check/foundations/part.hpp"
#include "check/queries/listings.hpp"

namespace shoal::check {

class Locals : Part {
public:
    Locals(const Foundations& foundations, Lists& lists, Conversions& conversions, Agents& agents,
           Operands& operands, AgentLists& agent_lists, Listings& listings)
        : Part(foundations),
          lists_(lists),
          conversions_(conversions),
          agents_(agents),
          operands_(operands),
          agent_lists_(agent_lists),
          listings_(listings) {}

    // `let` or `var`. `later` are the lines that can use the name.
    void declare(const Statement& statement, Lines later);

    // The present value of a `var`.
    Value read(const Local& local);

private:
    Value initial_value(const Statement& statement, Lines later);
    Variable make_variable(const Statement& statement, Value& value);

    Lists& lists_;
    Conversions& conversions_;
    Agents& agents_;
    Operands& operands_;
    AgentLists& agent_lists_;
    Listings& listings_;
};

}  // namespace shoal::check
