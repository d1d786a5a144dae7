// A count has no order, so an asker that runs alone can give each lane a candidate. The loop then seldom
// takes a second pass, and the processor need not guess when it ends.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

void count_on_lanes(Planning& planning) {
    if (!planning.plan.target.has_vectors) return;
    ir::walk_all(planning.code, [&](Inst& loop) {
        if (loop.op != Op::for_slots || !only_counts(planning.program, loop)) return;
        loop.op = Op::count_slots;
        planning.record(loop.where, "a count tests several candidates at once");
    });
}

}  // namespace shoal::plan
