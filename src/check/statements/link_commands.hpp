// A pet's making of a link, and the end of links that have decayed.
#pragma once

#include "check/agents/links.hpp"
#include "check/statements/births.hpp"

namespace shoal::check {

class LinkCommands : Part {
public:
    LinkCommands(const Foundations& foundations, Faults& faults, Agents& agents, References& references,
                 Links& links, Operands& operands, Stages& stages, Births& births)
        : Part(foundations),
          faults_(faults),
          agents_(agents),
          references_(references),
          links_(links),
          operands_(operands),
          stages_(stages),
          births_(births) {}

    void create(const Statement& command);

    // For the end of the step section.
    void lower_decay();

private:
    [[nodiscard]] Type targets_for(TableId links, const Agent& maker, Location where) const;
    void join(TableId links, const Agent& maker, const Agent& target, const syntax::Statements& body);

    Faults& faults_;
    Agents& agents_;
    References& references_;
    Links& links_;
    Operands& operands_;
    Stages& stages_;
    Births& births_;
};

}  // namespace shoal::check
