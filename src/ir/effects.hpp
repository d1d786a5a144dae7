// What a piece of code reads and writes, for whatever moves or reuses it. It all follows from ops.def.
#pragma once

#include <set>
#include <variant>

#include "ir/program.hpp"

namespace shoal::ir {

// A field; who is alive in a table; a variable; a list; or a cursor.
using Resource = std::variant<FieldId, TableId, Reg, ListId, CursorId>;
using Resources = std::set<Resource>;

// A snapshot cannot change, so to read one is no read at all here.
struct Effects {
    Resources reads;
    Resources writes;
    bool is_observable = false;  // it changes the world, or leaves a scope
    bool may_fail = false;

    void add_own(const Program& program, const Inst& inst);  // not those of its blocks
    void add(const Program& program, const Inst& inst);
};

Effects effects_of(const Program& program, const Inst& inst);

// The fields and tables that an instruction itself reads, even from a snapshot.
Resources world_reads_of(const Program& program, const Inst& inst);

bool overlap(const Resources& a, const Resources& b);

// The registers that an instruction uses and does not define, constants aside.
std::set<Reg> free_regs(const Program& program, const Inst& inst);

// Those of them that its outcome depends on. The agent that a failed `check` blames is not one.
std::set<Reg> inputs_of(const Program& program, const Inst& inst);

}  // namespace shoal::ir
