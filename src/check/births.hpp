// Making pets: `create`, `hatch`, `sprout`, and those that a caller adds.
#pragma once

#include <map>

#include "check/agent_blocks.hpp"
#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/conversions.hpp"
#include "check/geometry.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class Births {
public:
    Births(ir::Program& program, const Scope& scope, const Symbols& symbols, Builder& builder,
           Conversions& conversions, Geometry& geometry, Agents& agents, Operands& operands, Stages& stages,
           AgentBlocks& agent_blocks)
        : program_(program),
          scope_(scope),
          symbols_(symbols),
          b_(builder),
          conversions_(conversions),
          geometry_(geometry),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          agent_blocks_(agent_blocks) {}

    void create(const Statement& statement);
    void hatch(const Statement& statement);
    void sprout(const Statement& statement);
    void lower_newcomers();

    // What a field starts as, unless it is inherited.
    Value default_of(const Member& member);

private:
    using FieldValues = std::map<FieldId, Reg>;

    struct Birth {
        TableId breed;
        Reg id;  // -1 for the next that is free
        Regs position;
        std::optional<Agent> parent;  // whose fields it inherits
    };

    [[nodiscard]] TableId breed_in(const Statement& command) const;
    void create_many(TableId breed, Reg wanted, const syntax::Statements& body);
    void give_birth(const Birth& birth, const syntax::Statements& body);
    void defer_birth(TableId breed, FieldValues values, const syntax::Statements& body);
    FieldValues first_values(const Birth& birth);

    ir::Program& program_;
    const Scope& scope_;
    const Symbols& symbols_;
    Builder& b_;
    Conversions& conversions_;
    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    AgentBlocks& agent_blocks_;
};

}  // namespace shoal::check
