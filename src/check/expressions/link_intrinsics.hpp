// The intrinsics for a pet's links, and those that measure a network.
#pragma once

#include "check/expressions/intrinsic.hpp"
#include "check/queries/sets.hpp"

namespace shoal::check {

class LinkIntrinsics : Part {
public:
    LinkIntrinsics(const Foundations& foundations, Conversions& conversions, Agents& agents,
                   References& references, Links& links, Operands& operands, Stages& stages,
                   AgentLists& agent_lists, Sets& sets)
        : Part(foundations),
          conversions_(conversions),
          agents_(agents),
          references_(references),
          links_(links),
          operands_(operands),
          stages_(stages),
          agent_lists_(agent_lists),
          sets_(sets) {}

    static const IntrinsicTable<LinkIntrinsics>& table();

private:
    enum class Gives : std::uint8_t { links, pets };

    static Intrinsic<LinkIntrinsics> set(Gives gives, Way way);
    Set linked(const Expr& call, Gives gives, Way way);
    void push_in_order(const std::vector<AdjacencyId>& adjacencies, Reg pet, Gives gives, ListId list);
    [[nodiscard]] std::vector<TableId> breeds_named(const Expr& call) const;
    Value link_with(const Expr& call);
    Regs measure(const Expr& call, Op op);

    Conversions& conversions_;
    Agents& agents_;
    References& references_;
    Links& links_;
    Operands& operands_;
    Stages& stages_;
    AgentLists& agent_lists_;
    Sets& sets_;
};

}  // namespace shoal::check
