// Those who die in a kernel count as living until it ends, and an index holds no dead. Other code need ask
// who is dead only if the model kills that breed, and its stage does not start by removing them or kills
// more.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

void skip_death_checks(Planning& planning) {
    // Links also go with their pets.
    std::set mortal(planning.program.link_breeds.begin(), planning.program.link_breeds.end());
    for (const ir::Section section : ir::all_sections) {
        ir::walk_all(planning.program.sections[section], [&](const Inst& inst) {
            if (inst.op == Op::die) mortal.insert(inst.table);
        });
    }
    planning.for_each_agent_code([&](const AgentCode& code) {
        const auto may_be_dead = [&](ir::TableId table) {
            if (code.stage.is_parallel() || !mortal.contains(table)) return false;
            return code.stage.dying.contains(table) || !code.stage.buried.contains(table);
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
            inst.all_alive = inst.op == Op::for_nearby ||
                             (!may_be_dead(inst.table) && std::ranges::none_of(inst.tables, may_be_dead));
            if (inst.all_alive && inst.is_loop())
                planning.record(inst.where, "nobody that this looks at can have died");
        });
    });
}

}  // namespace shoal::plan
