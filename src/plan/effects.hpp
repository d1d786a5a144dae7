// What a piece of code reads and writes, for passes that move it. It all follows from ops.def.
#pragma once

#include <set>
#include <variant>

#include "ir/program.hpp"

namespace shoal::plan {

// A field; who is alive in a table; a variable; a list; or a cursor.
using Resource = std::variant<ir::FieldId, ir::TableId, ir::Reg, ir::ListId, ir::CursorId>;
using Resources = std::set<Resource>;

// A snapshot cannot change, so to read one is no read at all here.
struct Effects {
    Resources reads;
    Resources writes;
    bool is_observable = false;  // it changes the world, or leaves a scope
    bool may_fail = false;

    void add_own(const ir::Program& program, const ir::Inst& inst);  // not those of its blocks
    void add(const ir::Program& program, const ir::Inst& inst);
};

Effects effects_of(const ir::Program& program, const ir::Inst& inst);

// The fields and tables that an instruction itself reads, even from a snapshot.
Resources world_reads_of(const ir::Program& program, const ir::Inst& inst);

bool overlap(const Resources& a, const Resources& b);

// The registers that an instruction uses and does not define, constants aside.
std::set<ir::Reg> free_regs(const ir::Program& program, const ir::Inst& inst);

}  // namespace shoal::plan
