// Any model can be stopped, because all that may run for long polls a flag. A loop over agents that holds no
// other loop ends soon enough by itself, and so does a task of a kernel without loops.
#include "plan/passes.hpp"

namespace shoal::plan {

void insert_polls(Planning& planning) {
    const auto may_be_long = [](const Inst& inst) {
        return (inst.is_loop() && inst.op != Op::for_neighbors) || info_of(inst.op).cost >= ir::Cost::search;
    };
    ir::walk_all(planning.code, [&](Inst& inst) {
        const bool takes_turns = inst.has(Effect::runs_agents) && !inst.kernel.exists();
        const bool holds_loops =
            inst.has(Effect::loops | Effect::runs_agents) && ir::contains(inst.body, may_be_long);
        // The chains of distinct patches hold no more than all the pets between them.
        const bool is_over_patches = inst.op == Op::for_patches || inst.op == Op::for_offsets;
        const auto is_other_loop = [&](const Inst& inner) {
            return may_be_long(inner) && inner.op != Op::for_chain;
        };
        if (is_over_patches && !ir::contains(inst.body, is_other_loop)) return;
        const bool is_unbounded = (inst.op == Op::repeat || inst.op == Op::for_places) && !inst.bounded;
        if (!is_unbounded && !takes_turns && !holds_loops) return;
        inst.body.insert(inst.body.begin(), {.op = Op::poll, .where = inst.where});
        planning.record(inst.where, "the run can be interrupted here");
    });
}

}  // namespace shoal::plan
