// Storing a whole list, or one element of it.
#pragma once

#include "check/agents/places.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/targets.hpp"

namespace shoal::check {

class ListWrites : Part {
public:
    ListWrites(const Foundations& foundations, Faults& faults, Lists& lists, Agents& agents, Places& places)
        : Part(foundations), faults_(faults), lists_(lists), agents_(agents), places_(places) {}

    // `list` is the target's own. In a simultaneous block it may be another agent's only for an addition.
    void write(const Value& list, const Target& target, bool adds, const Value& value);

    // Stops the run if a field would hold NaN.
    void require_storable(const Value& list, const Regs& parts);

private:
    void defer_addition(const Value& list, Reg place, int first_part, const Regs& amounts);

    Faults& faults_;
    Lists& lists_;
    Agents& agents_;
    Places& places_;
};

}  // namespace shoal::check
