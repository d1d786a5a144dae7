// The intrinsics for lists. Those for statistics are in the prelude.
#pragma once

#include "check/agents/comparisons.hpp"
#include "check/agents/places.hpp"
#include "check/expressions/intrinsic.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/agent_lists.hpp"

namespace shoal::check {

class ListIntrinsics : Part {
public:
    ListIntrinsics(const Foundations& foundations, Draws& draws, Lists& lists, Agents& agents,
                   References& references, Comparisons& comparisons, Operands& operands, Places& places,
                   Stages& stages, SetLoops& set_loops, AgentLists& agent_lists,
                   ExpressionLowering& expression_lowering)
        : Part(foundations),
          draws_(draws),
          lists_(lists),
          agents_(agents),
          references_(references),
          comparisons_(comparisons),
          operands_(operands),
          places_(places),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          expression_lowering_(expression_lowering) {}

    static const IntrinsicTable<ListIntrinsics>& table();

private:
    Value length(const Expr& call);
    Value at_an_end(const Expr& call);
    Value index_of(const Expr& call);
    Value sorted(const Expr& call);
    Value reversed(const Expr& call);
    Value shuffled(const Expr& call);
    Value distinct(const Expr& call);
    Value joined(const Expr& call);

    Value argument(const Expr& call, std::size_t n = 0);
    Value start_like(const Value& list) { return lists_.start(type_for(list.type)); }
    [[nodiscard]] Type type_for(const Type& list) const;
    void append_all(const Value& target, const Value& source);
    Reg rank_of(const Value& item);

    // The items in the order in which `arrange` leaves a list of their places.
    Value rearranged(const Value& list, bool is_ranked, const std::function<void(ListId places)>& arrange);

    Draws& draws_;
    Lists& lists_;
    Agents& agents_;
    References& references_;
    Comparisons& comparisons_;
    Operands& operands_;
    Places& places_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    ExpressionLowering& expression_lowering_;
};

}  // namespace shoal::check
