// The least or greatest of a set, where a pass for each asker can be spared.
#pragma once

#include "check/queries/nearest.hpp"
#include "check/queries/random_picks.hpp"
#include "check/queries/reductions.hpp"

namespace shoal::check {

class Extremes : Part {
public:
    Extremes(const Foundations& foundations, Draws& draws, Stages& stages, SetLoops& set_loops,
             SetEntries& entries, Reductions& reductions, Picks& picks, Sharing& sharing,
             RandomPicks& random_picks, Nearest& nearest)
        : Part(foundations),
          draws_(draws),
          stages_(stages),
          set_loops_(set_loops),
          entries_(entries),
          reductions_(reductions),
          picks_(picks),
          sharing_(sharing),
          random_picks_(random_picks),
          nearest_(nearest) {}

    // The member with the least rank, and of equals a random one. `report` is what the rank lowers.
    Value least(const Set& members, const Expr& report, const std::function<Reg()>& rank_of);

    // Answers a query for the least `distance`, from some members among whom the closest are sure to be.
    Value by_distance(const Set& members, const std::function<Value(const Set&)>& answer);

private:
    void least_of_large_group(const Set& members, const std::function<Reg()>& rank_of, const Value& chosen);

    Draws& draws_;
    Stages& stages_;
    SetLoops& set_loops_;
    SetEntries& entries_;
    Reductions& reductions_;
    Picks& picks_;
    Sharing& sharing_;
    RandomPicks& random_picks_;
    Nearest& nearest_;
};

}  // namespace shoal::check
