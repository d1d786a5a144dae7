// Choosing members of a set at random. A pick tries random entries first, and scans the set if too few pass
// its filters.
#pragma once

#include "check/agents/references.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/picks.hpp"
#include "check/queries/set_entries.hpp"
#include "check/queries/sharing.hpp"

namespace shoal::check {

class RandomPicks : Part {
public:
    RandomPicks(const Foundations& foundations, Draws& draws, References& references, Stages& stages,
                SetLoops& set_loops, AgentLists& agent_lists, SetEntries& entries, Picks& picks,
                Sharing& sharing)
        : Part(foundations),
          draws_(draws),
          references_(references),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          entries_(entries),
          picks_(picks),
          sharing_(sharing) {}

    Value one(const Set& members);
    Set few(const Set& members, Reg wanted);

    struct Tries {
        Reg count;
        bool are_early = false;  // later tries will follow at the same site, and must draw other entries
    };

    // Draws entries with replacement, and runs the body for those that pass the filters, until it breaks.
    // The caller follows this with a scan, for when the tries run out.
    void sample(const Set& members, Tries tries, const Visit& body);

private:
    // The steps of picking one member or several, which leave those that they find in one place.
    struct Pick {
        Reg wanted;
        std::function<void(const Set&, Tries)> sample;
        std::function<Reg()> is_short;
        std::function<void(const Set&)> complete;  // it samples, and then scans if need be
    };

    [[nodiscard]] bool suits_sampling(const Set& members) const;
    [[nodiscard]] bool never_misses(const Set& members) const;
    [[nodiscard]] bool is_by_id(const Set& members) const;
    Reg tries_for_one(const Set& members);
    Reg fair_share_of_tries(const Set& members);
    Value scan_for_one(const Set& members);
    Pick pick_of_one(const Value& chosen);
    Pick pick_of_few(Reg wanted, ListId list);
    void try_early(const Set& members, const Pick& pick, const Action& otherwise);
    void through_a_pool(const Set& members, const Pick& pick, const Action& without_pool);

    Draws& draws_;
    References& references_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    SetEntries& entries_;
    Picks& picks_;
    Sharing& sharing_;
};

}  // namespace shoal::check
