// Few pets cross an edge in any one tick, so the code that deals with those that do is kept out of the way.
#include "plan/passes.hpp"

namespace shoal::plan {

void mark_unlikely_branches(Planning& planning) {
    const auto handles_an_edge = [](const Inst& inst) {
        return inst.op == Op::apply_edges || inst.op == Op::wrap;
    };
    ir::walk_all(planning.code, [&](Inst& inst) {
        if (inst.op != Op::branch || std::ranges::none_of(inst.body, handles_an_edge)) return;
        inst.unlikely = true;
        planning.record(inst.where, "crossing an edge is taken to be rare");
    });
}

}  // namespace shoal::plan
