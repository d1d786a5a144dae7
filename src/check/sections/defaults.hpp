// What `setup:` does before its first line: it gives memory, patches and zones their first values.
// The links that a caller adds get theirs here too.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/assignments.hpp"
#include "check/statements/births.hpp"
#include "check/statements/first_values.hpp"

namespace shoal::check {

class Defaults : Part {
public:
    Defaults(const Foundations& foundations, FirstValues& first_values, Agents& agents, Operands& operands,
             Stages& stages, Assignments& assignments, Births& births)
        : Part(foundations),
          first_values_(first_values),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          assignments_(assignments),
          births_(births) {}

    void lower_patches();
    void lower_memory();
    void lower_new_links();

private:
    void check_all();
    void initialize_memory(const Agent& memory);

    FirstValues& first_values_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    Assignments& assignments_;
    Births& births_;
};

}  // namespace shoal::check
