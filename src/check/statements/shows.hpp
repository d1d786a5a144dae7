// `show`, which prints values and changes nothing.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/queries/orders.hpp"

namespace shoal::check {

class Shows : Part {
public:
    Shows(const Foundations& foundations, Draws& draws, Lists& lists, References& references,
          Operands& operands, Stages& stages, SetLoops& set_loops, Orders& orders, Agents& agents,
          AgentLists& agent_lists)
        : Part(foundations),
          draws_(draws),
          lists_(lists),
          references_(references),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          orders_(orders),
          agents_(agents),
          agent_lists_(agent_lists) {}

    void lower(const Statement& command);

private:
    void write_line(const Statement& command);
    void write(const std::string& text, const Value& value = {});
    void write_list(const Value& list);
    void write_set(const Set& members);
    void write_item(Reg place, Reg columns, const Value& item);
    Reg slot_of(const std::optional<Agent>& agent);

    Draws& draws_;
    Lists& lists_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
    SetLoops& set_loops_;
    Orders& orders_;
    Agents& agents_;
    AgentLists& agent_lists_;
};

}  // namespace shoal::check
