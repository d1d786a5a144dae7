// Any model can be stopped, because all that may run for long polls a flag. A loop over agents that holds no
// other loop ends soon enough by itself, and so does a task of a kernel without loops.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

void insert_polls(Planning& planning) {
    ir::walk_all(planning.code, [&](Inst& inst) {
        const bool takes_turns = inst.has(Effect::runs_agents) && !inst.kernel.exists();
        const bool holds_loops = inst.has(Effect::loops | Effect::runs_agents) && has_loop(inst.body);
        if (inst.op != Op::repeat && !takes_turns && !holds_loops) return;
        inst.body.insert(inst.body.begin(), {.op = Op::poll, .where = inst.where});
        planning.record(inst.where, "the run can be interrupted here");
    });
}

}  // namespace shoal::plan
