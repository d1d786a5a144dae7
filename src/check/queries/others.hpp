// `mean other birds report (x)` differs between askers by one member only. So it is put together from the
// query over them all, which the askers share, and the asker's own part.
#pragma once

#include "check/queries/picks.hpp"
#include "check/queries/reductions.hpp"
#include "check/queries/set_entries.hpp"
#include "check/queries/sharing.hpp"

namespace shoal::check {

class Others : Part {
public:
    Others(const Foundations& foundations, Stages& stages, SetLoops& set_loops, SetEntries& entries,
           Reductions& reductions, Picks& picks, Sharing& sharing)
        : Part(foundations),
          stages_(stages),
          set_loops_(set_loops),
          entries_(entries),
          reductions_(reductions),
          picks_(picks),
          sharing_(sharing) {}

    // These take any set. `report` is the expression that the contribution or the choice lowers.
    Reductions::Totals reduce(const Set& members, const Expr& report, ir::Reduction kind,
                              const Reductions::Contribution& contribution, Reductions::Count counting);
    Value choose(const Set& members, const Expr& report, const std::function<Value(const Set&)>& choice);

private:
    struct Split {
        Set everyone;
        Agent asker;
    };

    std::optional<Split> split(const Set& members, const Expr& report);
    void for_asker(const Split& split, const Action& body);
    Reg sum_and_subtract(const Split& split, const Reductions::Contribution& contribution,
                         const Reductions::Totals& variables);
    Reg find_extreme(const Split& split, ir::Reduction kind, const Reductions::Contribution& contribution,
                     const Reductions::Totals& variables);
    void assign(const Reductions::Totals& variables, const Reductions::Totals& values);

    Stages& stages_;
    SetLoops& set_loops_;
    SetEntries& entries_;
    Reductions& reductions_;
    Picks& picks_;
    Sharing& sharing_;
};

}  // namespace shoal::check
