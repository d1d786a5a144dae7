// Hands each kind of expression to the part that lowers it.
#pragma once

#include "check/agents/conversions.hpp"
#include "check/expressions/calls.hpp"
#include "check/expressions/list_values.hpp"
#include "check/expressions/names.hpp"
#include "check/expressions/operators.hpp"
#include "check/expressions/view_values.hpp"
#include "check/foundations/limits.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/aggregates.hpp"
#include "check/queries/listings.hpp"
#include "check/queries/sets.hpp"

namespace shoal::check {

class Expressions : Part {
public:
    Expressions(const Foundations& foundations, Limits& limits, Conversions& conversions, Sets& sets,
                Aggregates& aggregates, ViewValues& view_values, Calls& calls, Names& names,
                Operators& operators, Listings& listings, ListValues& list_values)
        : Part(foundations),
          limits_(limits),
          conversions_(conversions),
          sets_(sets),
          aggregates_(aggregates),
          view_values_(view_values),
          calls_(calls),
          names_(names),
          operators_(operators),
          listings_(listings),
          list_values_(list_values) {}

    Value lower(const Expr& expr, const Type* expected);

private:
    Limits& limits_;
    Conversions& conversions_;
    Sets& sets_;
    Aggregates& aggregates_;
    ViewValues& view_values_;
    Calls& calls_;
    Names& names_;
    Operators& operators_;
    Listings& listings_;
    ListValues& list_values_;
};

}  // namespace shoal::check
