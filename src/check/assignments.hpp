// `:=`, `+=` and `-=`, under the rules of each kind of step.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/faults.hpp"
#include "check/movement.hpp"
#include "check/operands.hpp"
#include "check/references.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"
#include "check/targets.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Assignments {
public:
    Assignments(ir::Program& program, const Scope& scope, const Diagnostics& diagnostics,
                const Symbols& symbols, Builder& builder, const Types& types, Faults& faults, Agents& agents,
                References& references, Operands& operands, Stages& stages, Movement& movement,
                Targets& targets)
        : program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          types_(types),
          faults_(faults),
          agents_(agents),
          references_(references),
          operands_(operands),
          stages_(stages),
          movement_(movement),
          targets_(targets) {}

    void lower(const Statement& statement);

    // Changes the target's field in one agent.
    void write(const Agent& agent, const Target& target, const std::string& sign, Value value);

private:
    void write_through_reference(const Target& target, const std::string& sign, const Value& value);
    void store(const Agent& agent, const Member& member, int axis, const Regs& parts);
    void defer_addition(const Agent& agent, const Member& member, FieldId first, const Regs& amounts);

    ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    const Types& types_;
    Faults& faults_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
    Movement& movement_;
    Targets& targets_;
};

}  // namespace shoal::check
