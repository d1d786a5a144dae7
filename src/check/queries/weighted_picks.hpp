// Choosing members of a set in proportion to their weights.
#pragma once

#include "check/foundations/part.hpp"
#include "check/queries/picks.hpp"
#include "check/queries/set_entries.hpp"
#include "check/queries/sharing.hpp"

namespace shoal::check {

class WeightedPicks : Part {
public:
    WeightedPicks(const Foundations& foundations, Draws& draws, Faults& faults, Operands& operands,
                  Stages& stages, SetLoops& set_loops, AgentLists& agent_lists, Picks& picks,
                  Sharing& sharing, SetEntries& entries)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          picks_(picks),
          sharing_(sharing),
          entries_(entries) {}

    Value one(const Set& members, const Expr& weight);

    // Without replacement.
    Set few(const Set& members, const Expr& weight, Reg wanted);

private:
    struct Wheel {
        ListId list;
        bool is_common;  // to all askers, so it may hold more than the members, and weights that are invalid
    };

    // Runs the body for each member whose weight is above 0.
    void for_each_weight(const Set& members, const Expr& weight,
                         const std::function<void(const Agent&, Reg)>& body);
    Reg checked_total(Reg variable);
    Wheel make_wheel(const Set& members, const Expr& weight);
    Reg spin(const Wheel& wheel, const Set& members, Reg tries,
             const std::function<void(const Agent&, Reg)>& body);
    Reg spare_tries(const Wheel& wheel, const Set& members);
    void pick_in_two_passes(const Set& members, const Expr& weight, const Value& chosen);
    void pick_from_a_wheel(const Set& members, const Expr& weight, const Value& chosen);
    void sample(const Set& members, const Expr& weight, Reg wanted, ListId list);

    Draws& draws_;
    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Picks& picks_;
    Sharing& sharing_;
    SetEntries& entries_;
};

}  // namespace shoal::check
