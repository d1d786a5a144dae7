// Statements that look like calls: the language's own commands, and actions.
#pragma once

#include "check/births.hpp"
#include "check/builder.hpp"
#include "check/calls.hpp"
#include "check/deaths.hpp"
#include "check/diagnostics.hpp"
#include "check/faults.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class Commands {
public:
    Commands(const Scope& scope, const Diagnostics& diagnostics, const Symbols& symbols, Builder& builder,
             Faults& faults, Operands& operands, Stages& stages, Calls& calls, Births& births, Deaths& deaths)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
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

    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Faults& faults_;
    Operands& operands_;
    Stages& stages_;
    Calls& calls_;
    Births& births_;
    Deaths& deaths_;
};

}  // namespace shoal::check
