// A search leaves out its asker, by comparing each candidate with it. The askers that share a vector lie side
// by side, so most of their runs hold none of them. Those runs get a copy of the loop without that test.
#include "ir/cost.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

void mark_self_test(Planning& planning, Inst& loop, Reg asker) {
    if (loop.indirect || !loop.all_alive || !ir::is_short_enough_to_copy(loop.body)) return;
    const auto test = std::ranges::find_if(loop.body, [&](const Inst& inst) {
        return inst.op == Op::equal && inst.args[0] == loop.result() && inst.args[1] == asker;
    });
    if (test == loop.body.end()) return;
    test->is_self_test = true;
    planning.record(loop.where, "candidates that cannot be the asker are not compared with it");
}

// The version of a loop that wraps its offsets seldom runs, and is not worth the time to compile a copy.
void mark_self_tests(Planning& planning, Block& block, Reg asker) {
    bool follows_a_search = false;
    for (Inst& inst : block) {
        if (inst.op == Op::for_runs) mark_self_test(planning, inst, asker);
        if (inst.op != Op::with_lanes) mark_self_tests(planning, inst.body, asker);
        if (!follows_a_search) mark_self_tests(planning, inst.otherwise, asker);
        follows_a_search = inst.op == Op::find_runs;
    }
}

}  // namespace

void skip_self_tests(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (code.lanes > 1) mark_self_tests(planning, code.holder.body, code.holder.result());
    });
}

}  // namespace shoal::plan
