// When agents run one at a time, each patch keeps a chain of its pets. `here` walks that chain, and knows the
// patch under each candidate without a look at its position.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

void walk_chains(Planning& planning) {
    ir::Program& program = planning.program;
    const PatchCentres centres(planning.code);
    const auto is_here = [&](const Inst& loop) {
        return loop.op == Op::for_nearby && loop.grid.exists() && program[loop.grid].by_patch;
    };
    const auto walk = [&](Inst& loop, ir::Builder& builder) {
        planning.record(loop.where, "`here` takes the pets of one patch, and tests no positions");
        const Reg patch = centres.patch_under(centre_of(loop), builder);
        const auto is_known = [&](const Inst& inst) {
            return inst.op == Op::patch_under && is_candidate_position(program, loop, inst.args);
        };
        if (const auto lookup = std::ranges::find_if(loop.body, is_known); lookup != loop.body.end()) {
            const Renaming renaming{{lookup->result(), patch}};
            loop.body.erase(lookup);
            rename(loop.body, renaming);
        }
        loop.op = Op::for_chain;
        loop.args = {patch};
        builder.add(std::move(loop));
    };
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (!code.stage.is_parallel()) replace_each(program, code.holder.body, is_here, walk);
    });
}

}  // namespace shoal::plan
