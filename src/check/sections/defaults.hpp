// What `setup:` does before its first line: it gives memory and the patches their first values.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/assignments.hpp"
#include "check/statements/births.hpp"

namespace shoal::check {

class Defaults : Part {
public:
    Defaults(const Foundations& foundations, Conversions& conversions, Agents& agents, Operands& operands,
             Stages& stages, Assignments& assignments, Births& births)
        : Part(foundations),
          conversions_(conversions),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          assignments_(assignments),
          births_(births) {}

    void lower_patches();
    void lower_memory();

private:
    void check_all();
    void store_first_values(const Agent& agent);
    void initialize_memory(const Agent& memory);

    Conversions& conversions_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    Assignments& assignments_;
    Births& births_;
};

}  // namespace shoal::check
