// The commands that work on all patches or on a whole network, and so stand outside any agent's block.
#pragma once

#include "check/statements/network_commands.hpp"

namespace shoal::check {

class WorldCommands : Part {
public:
    WorldCommands(const Foundations& foundations, Faults& faults, Operands& operands, Stages& stages,
                  AgentLists& agent_lists, Sets& sets, NetworkCommands& networks)
        : Part(foundations),
          faults_(faults),
          operands_(operands),
          stages_(stages),
          agent_lists_(agent_lists),
          sets_(sets),
          networks_(networks) {}

    // How the command of that name is written. It is empty if there is none.
    static std::string_view usage_of(const std::string& name);

    // It must have the right number of arguments.
    void lower(const Statement& command);

private:
    void diffuse(const Statement& command);
    void measure_walk(const Statement& command);

    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    AgentLists& agent_lists_;
    Sets& sets_;
    NetworkCommands& networks_;
};

}  // namespace shoal::check
