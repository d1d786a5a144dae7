// What a query inside a stage has that is the same for all askers. The planner answers such a part once, so
// the parts of the checker that use this give it a query of its own.
#pragma once

#include <optional>

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/agent_lists.hpp"
#include "ir/effects.hpp"

namespace shoal::check {

// A list of those who pass a set's shared conditions, such as the few leaders of a large flock.
struct Pool {
    ir::Block filling;
    ir::Resources read;  // by `filling`
    Set members;         // the set itself, as filters over the list
};

class Sharing : Part {
public:
    Sharing(const Foundations& foundations, Draws& draws, Operands& operands, SetLoops& set_loops,
            AgentLists& agent_lists)
        : Part(foundations),
          draws_(draws),
          operands_(operands),
          set_loops_(set_loops),
          agent_lists_(agent_lists) {}

    // Whether many askers may each pass over the whole of this set.
    [[nodiscard]] bool is_at_stake(const Set& members) const;

    // Whether the set has the same members for all askers, but for `other`, and its filters cannot fail.
    bool is_same_for_all(const Set& members);

    // There is none if the set has no shared condition.
    std::optional<Pool> pool_of(const Set& members);

    // Whether a report over the set cannot fail, and differs between askers only by `other` and an equality.
    bool is_common(const Set& members, const Expr& report);

    // The set without its `other` and its equality, for one that is common.
    [[nodiscard]] static Set common_part(const Set& members);

    // What the loops of some code read. Before them it may load the asker's position, and never use it.
    [[nodiscard]] ir::Resources reads_of(const ir::Block& code) const;

private:
    enum class Verdict : std::uint8_t { differs, shared_but_may_fail, shared };

    [[nodiscard]] bool has_shared_entries(const Set& members) const;
    Verdict judge(const Set& members, const std::function<Regs()>& lower);
    Verdict judge_condition(const Set& members, const Expr& condition);

    Draws& draws_;
    Operands& operands_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
};

}  // namespace shoal::check
