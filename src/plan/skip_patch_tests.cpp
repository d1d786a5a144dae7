// When agents run one at a time, a search for `here` meets the pets of one patch exactly. So the patch under
// each candidate is known without a look at its position.
#include "ir/builder.hpp"
#include "plan/candidates.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

void skip_patch_tests(Planning& planning) {
    ir::Program& program = planning.program;
    std::map<ir::Regs, Reg> patch_of_centre;
    ir::walk_all(planning.code, [&](const Inst& inst) {
        if (inst.op == Op::centre) patch_of_centre[inst.results] = inst.args[0];
    });

    const auto skip_in = [&](Inst& loop) {
        if (loop.op != Op::for_nearby || !loop.grid.exists() || !program[loop.grid].by_patch) return;
        const auto searched = patch_of_centre.find({loop.args[1], loop.args[2]});
        if (searched == patch_of_centre.end()) return;
        const auto is_known = [&](const Inst& inst) {
            return inst.op == Op::patch_under && is_candidate_position(program, loop, inst.args);
        };
        const auto lookup = std::ranges::find_if(loop.body, is_known);
        if (lookup == loop.body.end()) return;

        // The centre of nobody is that of the first patch.
        Block test;
        ir::Builder builder(program.regs, test);
        builder.where = loop.where;
        const Reg first_patch = builder.constant(ir::Type::integer, 0, ir::patch_table);
        const Reg is_nobody = builder.op(Op::less, {searched->second, first_patch});
        *lookup = {.op = Op::select,
                   .results = lookup->results,
                   .args = {is_nobody, first_patch, searched->second},
                   .where = loop.where};
        loop.body.insert(lookup, test.front());
        planning.record(loop.where, "`here` takes the pets of one patch, and tests no positions");
    };
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (!code.stage.is_parallel()) ir::walk_all(code.holder.body, skip_in);
    });
}

}  // namespace shoal::plan
