// Ways to inspect and to change code, which several passes share.
#pragma once

#include <span>

#include "ir/builder.hpp"
#include "ir/effects.hpp"

namespace shoal::plan {

using Renaming = std::map<ir::Reg, ir::Reg>;

// Renames the arguments of an instruction, and of all inside it.
void rename(ir::Inst& inst, const Renaming& renaming);
void rename(ir::Block& block, const Renaming& renaming);

// A copy that defines registers of its own.
ir::Inst clone(ir::Program& program, ir::Inst inst);

// A copy of the body of a loop over one table, for that agent.
ir::Block pass_for(ir::Program& program, const ir::Inst& loop, ir::Reg agent);

// Puts what `write` adds in place of each instruction that passes the test. Inner ones go first, and what is
// added is not looked at again.
void replace_each(ir::Program& program, ir::Block& block, const std::function<bool(const ir::Inst&)>& test,
                  const std::function<void(ir::Inst&, ir::Builder&)>& write);
void replace_each(ir::Program& program, ir::Block& block, ir::Op op,
                  const std::function<void(ir::Inst&, ir::Builder&)>& write);

// Removes the instructions that pass the test, at any depth.
void remove_each(ir::Block& block, const std::function<bool(const ir::Inst&)>& test);

// Each of these writes the code for one value. `snapshot` is the attribute of that name.
ir::Reg write_is_alive(ir::TableId table, ir::Reg agent, ir::Builder& builder, bool snapshot = false);
ir::Regs write_centre(ir::Reg patch, ir::Builder& builder);

// Whether an instruction runs its blocks at most once, as part of the same agent's work.
inline bool is_conditional(const ir::Inst& inst) {
    return inst.op == ir::Op::branch || inst.op == ir::Op::scope;
}

// Calls visit(inst) for the breaks that leave the loop with this body, and not for those of inner loops.
template <class SomeBlock, class Visit>
void for_each_break(SomeBlock& body, const Visit& visit) {
    for (auto& inst : body) {
        if (inst.has(ir::Effect::leaves_loop)) visit(inst);
        if (!is_conditional(inst)) continue;
        for_each_break(inst.body, visit);
        for_each_break(inst.otherwise, visit);
    }
}

// Whether the loop with this body may end early.
bool has_break(std::span<const ir::Inst> body);

// The variable of a loop that does nothing but add 1 to it for each candidate that passes some tests, which
// cannot fail and hold no query. It does not exist for any other loop.
ir::Reg counter_of(const ir::Program& program, const ir::Inst& loop);

// Whether a block's time depends on how many agents or passes there are.
bool has_loop(const ir::Block& block);

// Whether an instruction is a loop over a whole table, or over a list that may hold much of one.
bool visits_a_whole_set(const ir::Program& program, const ir::Inst& inst);

// Whether those effects change any list, other than `except` if that is given.
bool writes_a_list(const ir::Effects& effects, ir::ListId except = {});

// Whether the user could tell which candidates a loop tests, by an error or by a line that it shows.
inline bool can_tell_its_candidates(const ir::Inst& loop) {
    return ir::contains_effect(loop.body, ir::Effect::may_fail | ir::Effect::side_effect);
}

bool loads_a_coordinate(const ir::Program& program, const ir::Inst& inst);

}  // namespace shoal::plan
