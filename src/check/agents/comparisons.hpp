// Whether two values are equal, and where a value is in a list.
#pragma once

#include "check/agents/references.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Comparisons : Part {
public:
    Comparisons(const Foundations& foundations, Lists& lists, Conversions& conversions,
                References& references)
        : Part(foundations), lists_(lists), conversions_(conversions), references_(references) {}

    Reg are_equal(const Value& left, const Value& right, Location where);

    // The first place that holds the value, or -1.
    Reg place_of(const Value& value, const Value& list, Location where);

private:
    Reg are_lists_equal(const Value& left, const Value& right, Location where);

    Lists& lists_;
    Conversions& conversions_;
    References& references_;
};

}  // namespace shoal::check
