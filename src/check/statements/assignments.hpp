// `:=`, `+=` and `-=`, under the rules of each kind of step.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/movement.hpp"
#include "check/statements/targets.hpp"

namespace shoal::check {

class Assignments : Part {
public:
    Assignments(const Foundations& foundations, Faults& faults, Agents& agents, References& references,
                Operands& operands, Stages& stages, Movement& movement, Targets& targets)
        : Part(foundations),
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

    Faults& faults_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
    Movement& movement_;
    Targets& targets_;
};

}  // namespace shoal::check
