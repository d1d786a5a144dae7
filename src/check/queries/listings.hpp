// `list set report (e)`. A list that is only counted, summed or picked from is never stored: each of those is
// a query over the set itself.
#pragma once

#include "check/foundations/part.hpp"
#include "check/queries/aggregates.hpp"

namespace shoal::check {

class Listings : Part {
public:
    Listings(const Foundations& foundations, Draws& draws, Lists& lists, Agents& agents, Operands& operands,
             Stages& stages, SetLoops& set_loops, Reductions& reductions, Sharing& sharing,
             ListSets& list_sets, Orders& orders, Sets& sets, Aggregates& aggregates)
        : Part(foundations),
          draws_(draws),
          lists_(lists),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          reductions_(reductions),
          sharing_(sharing),
          list_sets_(list_sets),
          orders_(orders),
          sets_(sets),
          aggregates_(aggregates) {}

    static bool is_listing(const Expr& expr) {
        return expr.kind == Expr::Kind::aggregate && expr.text == "list";
    }

    // For a list that will be put to those uses.
    Value lower(const Expr& listing, const ListUses& uses = {.needs_items = true});

    // The values of an `each`.
    Value store(const Set& members) { return store(members, nullptr); }

    // A query for which is_summary() holds, if its list is one that need not be stored.
    std::optional<Value> summary(const Expr& query);

private:
    // `report` may be null.
    Value item_of(const Set& members, const Agent& member, const Expr* report);
    Type item_type(const Set& members, const Expr* report);
    Value store(const Set& members, const Expr* report);
    [[nodiscard]] bool can_summarise(const Set& members, const Expr* report, const Type& item,
                                     const ListUses& uses) const;
    void summarise(const Set& members, const Expr* report, const Type& item, const ListUses& uses,
                   List& list);
    Value nth_item(const Set& members, const Expr* report, const Type& item, Reg wanted);
    Value answer(const Expr& query, const Value& list);

    Draws& draws_;
    Lists& lists_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    SetLoops& set_loops_;
    Reductions& reductions_;
    Sharing& sharing_;
    ListSets& list_sets_;
    Orders& orders_;
    Sets& sets_;
    Aggregates& aggregates_;
};

}  // namespace shoal::check
