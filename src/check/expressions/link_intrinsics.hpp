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

    // `prey.link-neighbors(friends)` and its like, whose first argument is the pet.
    static bool is_about_a_pet(const std::string& name);
    Value of_another(const Expr& call, const Value& owner);

private:
    using Arguments = std::span<const Expr>;
    enum class Gives : std::uint8_t { links, pets };
    struct LinkSet {
        Gives gives;
        Way way;
    };

    static const std::map<std::string, LinkSet>& link_sets();
    Value of_current_pet(const Expr& call);
    Set linked(const Agent& pet, const std::vector<TableId>& breeds, LinkSet wanted);
    void push_in_order(const std::vector<AdjacencyId>& adjacencies, Reg pet, Gives gives, ListId list);
    [[nodiscard]] std::vector<TableId> breeds_named(Arguments arguments, Location where) const;
    Value target_of(const Expr& written);
    Value link_with(TableId breed, const Agent& pet, const Value& target);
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
