// Gives the declared fields of an agent their first values, where its row has been made as zeros.
#pragma once

#include "check/statements/assignments.hpp"
#include "check/statements/births.hpp"

namespace shoal::check {

class FirstValues : Part {
public:
    FirstValues(const Foundations& foundations, Conversions& conversions, Agents& agents,
                Assignments& assignments, Births& births)
        : Part(foundations),
          conversions_(conversions),
          agents_(agents),
          assignments_(assignments),
          births_(births) {}

    // The memory gets only the zeros of its types.
    void store(const Agent& agent);

private:
    Conversions& conversions_;
    Agents& agents_;
    Assignments& assignments_;
    Births& births_;
};

}  // namespace shoal::check
