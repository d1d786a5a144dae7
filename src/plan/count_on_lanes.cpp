// A count has no order, so an asker that runs alone can give each lane a candidate. The loop then seldom
// takes a second pass, and the processor need not guess when it ends.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

void count_on_lanes(Planning& planning) {
    if (!planning.plan.target.has_vectors) return;
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (code.lanes > 1) return;
        ir::walk_all(code.holder.body, [&](Inst& loop) {
            if ((loop.op != Op::for_slots && loop.op != Op::for_offsets) ||
                !only_counts(planning.program, loop))
                return;
            loop.op = loop.op == Op::for_slots ? Op::count_slots : Op::count_offsets;
            planning.record(loop.where, "a count tests several candidates at once");
        });
    });
}

}  // namespace shoal::plan
