// `append`, `insert-at`, and the commands that remove an element.
#pragma once

#include "check/foundations/part.hpp"
#include "check/statements/assignments.hpp"

namespace shoal::check {

class ListCommands : Part {
public:
    ListCommands(const Foundations& foundations, Lists& lists, Agents& agents, Operands& operands,
                 Places& places, Stages& stages, Targets& targets, ListWrites& list_writes,
                 Assignments& assignments)
        : Part(foundations),
          lists_(lists),
          agents_(agents),
          operands_(operands),
          places_(places),
          stages_(stages),
          targets_(targets),
          list_writes_(list_writes),
          assignments_(assignments) {}

    void lower(const Statement& command);

private:
    Target target_of(const Statement& command);
    void check_owner(const Agent& agent, const Statement& command, const Target& target) const;
    void change(const Value& list, const Statement& command, Reg number, const Value& item);

    Lists& lists_;
    Agents& agents_;
    Operands& operands_;
    Places& places_;
    Stages& stages_;
    Targets& targets_;
    ListWrites& list_writes_;
    Assignments& assignments_;
};

}  // namespace shoal::check
