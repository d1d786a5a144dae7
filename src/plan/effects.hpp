// What a piece of code reads and writes, for passes that move it.
#pragma once

#include <map>
#include <set>

#include "ir/program.hpp"

namespace shoal::plan {

struct Resource {
    enum class Kind : std::uint8_t { field, members, variable, list };
    Kind kind;
    int index;  // of the field, table, register or list

    auto operator<=>(const Resource&) const = default;
};

using Resources = std::set<Resource>;

// A frozen read is of something that cannot change, so it is no read at all here.
struct Effects {
    Resources reads;
    Resources writes;
    bool changes_world = false;  // or leaves a scope
    bool can_fail = false;

    void add_own(const ir::Program& program, const ir::Inst& inst);  // not those of what it holds
    void add(const ir::Program& program, const ir::Inst& inst);
};

Effects effects_of(const ir::Program& program, const ir::Inst& inst);

bool overlap(const Resources& a, const Resources& b);

// The registers that an instruction uses and does not define, constants aside.
std::set<ir::Reg> free_regs(const ir::Program& program, const ir::Inst& inst);

using Renaming = std::map<ir::Reg, ir::Reg>;
void rename(ir::Inst& inst, const Renaming& renaming);

bool has_loop(const ir::Block& block);

// Whether an instruction runs its blocks at most once, as part of the same agent's work.
inline bool is_straight(const ir::Inst& inst) {
    return inst.op == ir::Op::branch || inst.op == ir::Op::scope;
}

}  // namespace shoal::plan
