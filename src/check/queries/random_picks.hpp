// Choosing members of a set at random. A pick tries random entries first, and scans the set if too few pass
// its filters.
#pragma once

#include "check/agents/references.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/picks.hpp"
#include "check/queries/set_entries.hpp"

namespace shoal::check {

class RandomPicks : Part {
public:
    RandomPicks(const Foundations& foundations, Draws& draws, References& references, Stages& stages,
                SetLoops& set_loops, AgentLists& agent_lists, SetEntries& entries, Picks& picks)
        : Part(foundations),
          draws_(draws),
          references_(references),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          entries_(entries),
          picks_(picks) {}

    Value one(const Set& members);
    Set few(const Set& members, Reg wanted);

private:
    [[nodiscard]] bool suits_sampling(const Set& members) const;
    [[nodiscard]] bool never_misses(const Set& members) const;
    [[nodiscard]] bool is_by_id(const Set& members) const;
    Reg tries_for_one(const Set& members);
    Reg fair_share_of_tries(const Set& members);
    Reg can_be_shared(const ir::Block& scan);
    void sample(const Set& members, Reg tries, const Visit& body);
    void sample_one(const Set& members, Reg tries, const Value& chosen);
    void if_nobody(const Value& chosen, ir::Block code, bool is_unlikely);
    void sample_then_scan(const Set& members, const Value& chosen);
    Value scan_for_one(const Set& members);
    void push_samples(const Set& members, Reg wanted, ListId list);

    Draws& draws_;
    References& references_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    SetEntries& entries_;
    Picks& picks_;
};

}  // namespace shoal::check
