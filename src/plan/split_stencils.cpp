// A stencil is a kernel whose patches look at their neighbours. Away from the edges, the neighbours of
// consecutive patches are consecutive too. So the interior gets a version with its loops over neighbours
// unrolled, which loads whole vectors, and the edges run one patch at a time.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"
#include "plan/unroll.hpp"

namespace shoal::plan {
namespace {

// Nested loops would otherwise grow eightfold at each level.
constexpr std::size_t longest_body_to_unroll = 2000;

bool is_over_own_neighbors(const Inst& inst, Reg patch) {
    return inst.op == Op::for_neighbors && inst.args[0] == patch;
}

Inst interior_of(Plan& plan, const Inst& part) {
    Inst interior = clone(plan.program, part);
    interior.op = Op::interior_part;
    interior.kernel = plan.kernels.add(plan.kernels[part.kernel]);
    const auto can_unroll = [patch = interior.result()](const Inst& inst) {
        return is_over_own_neighbors(inst, patch) &&
               ir::count_instructions(inst.body) <= longest_body_to_unroll;
    };
    replace_each(plan.program, interior.body, can_unroll,
                 [&](Inst& loop, ir::Builder& builder) { unroll_neighbors(plan.program, loop, builder); });
    return interior;
}

}  // namespace

void split_stencils(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) {
        const auto part = std::ranges::find_if(stage.body, [](const Inst& each) {
            const auto is_stencil = [&](const Inst& inst) {
                return is_over_own_neighbors(inst, each.result());
            };
            return each.kernel.exists() && ir::contains(each.body, is_stencil);
        });
        if (part == stage.body.end()) return;
        Inst interior = interior_of(planning.plan, *part);
        Kernel& edges = planning.plan.kernels[part->kernel];
        edges.interior = interior.kernel;
        edges.lanes = 1;
        planning.record(stage.where, "patches away from the edges read their neighbours as whole rows");
        stage.body.push_back(std::move(interior));
    });
}

}  // namespace shoal::plan
