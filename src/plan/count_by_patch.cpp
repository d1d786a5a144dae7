// In many models each pet sits alone at the centre of a patch. While that holds, a count of those nearby
// needs no search: it reads the patches around, several at once.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// Every pet that `count_patches` meets is within its reach, and no seam lies between.
void drop_reach_tests(ir::Program& program, Inst& loop, ir::Builder& builder) {
    std::set<ir::Regs> passing;
    for (const Inst& inst : loop.body) {
        if (!is_offset_to_candidate(program, loop, centre_of(loop), inst)) continue;
        ir::Regs args = {loop.args[0]};
        args.insert(args.end(), inst.results.begin(), inst.results.end());
        passing.insert(args);
    }
    Renaming renaming;
    remove_each(loop.body, [&](const Inst& inst) {
        if (inst.op != Op::in_square || !passing.contains(inst.args)) return false;
        renaming[inst.result()] = builder.boolean(true);
        return true;
    });
    rename(loop.body, renaming);
    subtract_offsets(program, loop, centre_of(loop));
}

}  // namespace

void count_by_patch(Planning& planning) {
    ir::Program& program = planning.program;
    if (!program.world.has_patches || !planning.plan.target.has_vectors) return;
    const auto may_apply = [&](const Inst& loop) {
        return loop.op == Op::for_nearby && loop.grid.exists() && !program[loop.grid].by_patch &&
               only_counts(program, loop);
    };
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (code.stage.is_parallel()) return;
        replace_each(program, code.holder.body, may_apply, [&](Inst& loop, ir::Builder& builder) {
            planning.record(loop.where,
                            "while each pet is alone on its patch, a count reads the patches around");
            Inst count = clone(program, loop);
            count.op = Op::count_patches;
            drop_reach_tests(program, count, builder);
            const Inst test{
                .op = Op::is_one_per_patch, .args = loop.args, .table = loop.table, .grid = loop.grid};
            builder.branch(
                builder.add(test, ir::Type::boolean), [&] { builder.add(std::move(count)); },
                [&] { builder.add(std::move(loop)); });
        });
    });
}

}  // namespace shoal::plan
