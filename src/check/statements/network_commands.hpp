// The commands that work on a whole network at once.
#pragma once

#include "check/queries/sets.hpp"
#include "check/statements/first_values.hpp"
#include "check/statements/movement.hpp"

namespace shoal::check {

class NetworkCommands : Part {
public:
    NetworkCommands(const Foundations& foundations, Draws& draws, Faults& faults, Agents& agents,
                    Links& links, Operands& operands, Stages& stages, SetLoops& set_loops,
                    AgentLists& agent_lists, Sets& sets, Movement& movement, FirstValues& first_values)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          agents_(agents),
          links_(links),
          operands_(operands),
          stages_(stages),
          set_loops_(set_loops),
          agent_lists_(agent_lists),
          sets_(sets),
          movement_(movement),
          first_values_(first_values) {}

    void connect_randomly(const Statement& command);
    void connect_ring(const Statement& command);
    void connect_preferentially(const Statement& command);
    void measure_hops(const Statement& command);
    void diffuse(const Statement& command, const syntax::Name& network, Reg rate);
    void spring_layout(const Statement& command);

private:
    using Fields = std::map<TableId, FieldId>;

    void connect(const Statement& command, Op op, const std::function<Regs()>& numbers);
    void check_ends(const Statement& command, TableId links, const Set& members) const;
    Reg whole_number(const Statement& command, std::size_t argument, std::string_view what);
    void with_list_of(const Set& members, const std::function<void(ListId)>& use);
    [[nodiscard]] Fields fields_named(const Expr& name, const std::vector<TableId>& breeds) const;
    void for_each_pet(const Fields& fields, const Visit& body);

    Draws& draws_;
    Faults& faults_;
    Agents& agents_;
    Links& links_;
    Operands& operands_;
    Stages& stages_;
    SetLoops& set_loops_;
    AgentLists& agent_lists_;
    Sets& sets_;
    Movement& movement_;
    FirstValues& first_values_;
};

}  // namespace shoal::check
