// Making agents: `create`, `hatch`, `sprout`, the pets that a caller adds, and the row of a new link.
#pragma once

#include <map>

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/part.hpp"
#include "check/statements/agent_blocks.hpp"

namespace shoal::check {

class Births : Part {
public:
    Births(const Foundations& foundations, Conversions& conversions, Geometry& geometry, Agents& agents,
           Operands& operands, Stages& stages, AgentBlocks& agent_blocks, Lists& lists)
        : Part(foundations),
          conversions_(conversions),
          geometry_(geometry),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          agent_blocks_(agent_blocks),
          lists_(lists) {}

    void create(const Statement& statement);
    void hatch(const Statement& statement);
    void sprout(const Statement& statement);
    void lower_newcomers();

    // Makes a link that has those values in its built-in columns. In a simultaneous block, `is_new` says
    // whether it is worth running its block.
    void make_link(TableId links, std::map<FieldId, Reg> columns, Reg is_new, const syntax::Statements& body);

    // What a field starts as, unless it is inherited.
    Value default_of(const Member& member);

private:
    // What a new pet's fields start as.
    struct FieldValues {
        std::map<FieldId, Reg> columns;
        std::map<FieldId, Value> lists;
    };

    struct Birth {
        TableId breed;
        Reg id;  // -1 for the next that is free
        Regs position;
        std::optional<Agent> parent;  // whose fields it inherits

        // Of a link.
        std::map<FieldId, Reg> columns;
        Reg is_new;
    };

    [[nodiscard]] TableId breed_in(const Statement& command) const;
    void create_many(TableId breed, Reg wanted, const syntax::Statements& body);
    void give_birth(const Birth& birth, const syntax::Statements& body);
    void defer_birth(const Birth& birth, FieldValues values, const syntax::Statements& body);
    FieldValues first_values(const Birth& birth);
    void add_columns_for(FieldId field, const Value& list, std::map<FieldId, Reg>& columns);

    Conversions& conversions_;
    Geometry& geometry_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    AgentBlocks& agent_blocks_;
    Lists& lists_;
};

}  // namespace shoal::check
