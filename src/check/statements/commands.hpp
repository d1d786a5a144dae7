// Statements that look like calls: the language's own commands, and actions.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/calls.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/births.hpp"
#include "check/statements/control_flow.hpp"
#include "check/statements/deaths.hpp"
#include "check/statements/link_commands.hpp"
#include "check/statements/list_commands.hpp"
#include "check/statements/shows.hpp"
#include "check/statements/world_commands.hpp"

namespace shoal::check {

class Commands : Part {
public:
    Commands(const Foundations& foundations, Faults& faults, Operands& operands, Stages& stages, Calls& calls,
             Births& births, Deaths& deaths, ControlFlow& control_flow, ListCommands& list_commands,
             Shows& shows, LinkCommands& link_commands, WorldCommands& world_commands)
        : Part(foundations),
          faults_(faults),
          operands_(operands),
          stages_(stages),
          calls_(calls),
          births_(births),
          deaths_(deaths),
          control_flow_(control_flow),
          list_commands_(list_commands),
          shows_(shows),
          link_commands_(link_commands),
          world_commands_(world_commands) {}

    void lower(const Statement& command);

private:
    void check_form(const Statement& command, std::string_view usage) const;
    bool lower_harmless(const Statement& command);
    [[nodiscard]] bool is_an_action(const std::string& name) const;

    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    Calls& calls_;
    Births& births_;
    Deaths& deaths_;
    ControlFlow& control_flow_;
    ListCommands& list_commands_;
    Shows& shows_;
    LinkCommands& link_commands_;
    WorldCommands& world_commands_;
};

}  // namespace shoal::check
