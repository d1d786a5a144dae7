// Of the candidates that the lanes share, each lane wants only a few. Where the work for one is costly, a
// first pass only notes who wants which, and a second gives each lane its own next one. Each lane still meets
// its candidates in order.
#include "ir/cost.hpp"
#include "plan/passes.hpp"
#include "space/geometry.hpp"

namespace shoal::plan {
namespace {

// With fewer lanes there is less waste to save, and to load a candidate for each would cost more than that.
constexpr int lanes_to_compact = 8;

bool is_worth_compacting(const Inst& loop) {
    if (loop.op != Op::for_runs || loop.indirect || loop.body.empty()) return false;
    const Inst& filter = loop.body.back();
    if (filter.op != Op::branch || !filter.otherwise.empty()) return false;

    // What comes before the filter runs in both passes.
    const auto can_run_twice = [](const Inst& inst) {
        return inst.op == Op::load || (inst.is_pure() && ir::cost_of(inst) == ir::Cost::cheap);
    };
    const auto is_control = [](const Inst& inst) {
        return inst.op != Op::branch &&
               inst.has(Effect::nests | Effect::loops | Effect::leaves_loop | Effect::leaves_scope);
    };
    return std::all_of(loop.body.begin(), loop.body.end() - 1, can_run_twice) &&
           !ir::contains(filter.body, is_control) && ir::is_worth_compacting(filter.body);
}

void compact_in(Planning& planning, Block& block) {
    for (Inst& inst : block) {
        if (inst.op == Op::with_lanes) continue;
        if (is_worth_compacting(inst)) {
            inst.op = Op::for_runs_compacted;
            planning.record(inst.where,
                            "each lane does the costly work only for the candidates that it wants");
        }
        compact_in(planning, inst.body);
        compact_in(planning, inst.otherwise);
    }
}

}  // namespace

void compact_candidates(Planning& planning) {
    if (!space::is_regular(planning.program.world.topology)) return;
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (code.lanes == lanes_to_compact) compact_in(planning, code.holder.body);
    });
}

}  // namespace shoal::plan
