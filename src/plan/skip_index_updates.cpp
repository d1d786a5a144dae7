// Indexes are rebuilt between stages. One must hear of each move only while its own stage searches it, one
// agent at a time.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

void skip_index_updates(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        const auto is_searched = [&](ir::TableId table) {
            const auto is_on_it = [&](ir::GridId grid) { return planning.program[grid].table == table; };
            return std::ranges::any_of(code.stage.radius_grids, is_on_it) ||
                   std::ranges::any_of(code.stage.nearest_grids, is_on_it);
        };
        remove_each(code.holder.body, [&](const Inst& inst) {
            if (inst.op != Op::moved || (!code.stage.is_parallel() && is_searched(inst.table))) return false;
            planning.record(inst.where, "no index needs to hear of this move");
            return true;
        });
    });
}

}  // namespace shoal::plan
