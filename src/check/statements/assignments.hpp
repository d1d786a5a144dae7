// `:=`, `+=` and `-=`, under the rules of each kind of step.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/list_writes.hpp"
#include "check/statements/movement.hpp"
#include "check/statements/targets.hpp"

namespace shoal::check {

class Assignments : Part {
public:
    Assignments(const Foundations& foundations, Faults& faults, Agents& agents, References& references,
                Operands& operands, Stages& stages, Movement& movement, Targets& targets, Lists& lists,
                ListWrites& list_writes)
        : Part(foundations),
          faults_(faults),
          agents_(agents),
          references_(references),
          operands_(operands),
          stages_(stages),
          movement_(movement),
          targets_(targets),
          lists_(lists),
          list_writes_(list_writes) {}

    void lower(const Statement& statement);

    // Sets the target's field in one agent, or adds to it.
    void write(const Agent& agent, const Target& target, bool adds, Value value);

    // Runs the body for the agent whose field the target is.
    void for_owner(const Target& target, const Visit& body);
    [[nodiscard]] Member member_of(const Agent& agent, const Target& target) const;

private:
    void refuse_unless_own(const Agent& agent, const Target& target, bool adds) const;
    void write_local(const Value& local, const Target& target, bool adds, const Value& value);
    void store(const Agent& agent, const Member& member, int axis, const Regs& parts);
    void defer_addition(const Agent& agent, const Member& member, FieldId first, const Regs& amounts);

    Faults& faults_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    Stages& stages_;
    Movement& movement_;
    Targets& targets_;
    Lists& lists_;
    ListWrites& list_writes_;
};

}  // namespace shoal::check
