// The dead are removed before a stage starts, and those who die in a kernel count as living until it ends. So
// only a stage that runs one agent at a time, and kills some, need ask who is dead.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

void skip_death_checks(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        const auto may_be_dead = [&](ir::TableId table) {
            return !code.stage.is_parallel() && code.stage.dying.contains(table);
        };
        if (code.holder.has(Effect::runs_agents) && !code.kernel.exists())
            code.holder.all_alive = !may_be_dead(code.holder.table);

        Renaming renaming;
        remove_each(code.holder.body, [&](const Inst& inst) {
            if (inst.op != Op::living || may_be_dead(inst.table)) return false;
            const auto earlier = renaming.find(inst.args[0]);
            renaming[inst.result()] = earlier != renaming.end() ? earlier->second : inst.args[0];
            planning.record(inst.where, "nobody that this looks at can have died");
            return true;
        });
        rename(code.holder.body, renaming);

        ir::walk_all(code.holder.body, [&](Inst& inst) {
            if (!inst.has(Effect::reads_members)) return;
            inst.all_alive = !may_be_dead(inst.table) && std::ranges::none_of(inst.tables, may_be_dead);
            if (inst.all_alive && inst.is_loop())
                planning.record(inst.where, "nobody that this looks at can have died");
        });
    });
}

}  // namespace shoal::plan
