// Statements that look like calls: the language's own commands, and actions.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/calls.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/births.hpp"
#include "check/statements/deaths.hpp"

namespace shoal::check {

class Commands : Part {
public:
    Commands(const Foundations& foundations, Faults& faults, Operands& operands, Stages& stages, Calls& calls,
             Births& births, Deaths& deaths)
        : Part(foundations),
          faults_(faults),
          operands_(operands),
          stages_(stages),
          calls_(calls),
          births_(births),
          deaths_(deaths) {}

    void lower(const Statement& command);

private:
    void check_form(const Statement& command, std::size_t arguments, std::string_view usage) const;
    void diffuse(const Statement& command);

    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    Calls& calls_;
    Births& births_;
    Deaths& deaths_;
};

}  // namespace shoal::check
