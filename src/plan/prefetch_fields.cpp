// Chooses the columns to fetch early, where the processor cannot see what is coming.
#include "plan/obstacle.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

void prefetch_fields(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        const Inst& part = code.holder;

        // A stencil walks several rows at once, in short calls.
        if (part.op == Op::interior_part) {
            Kernel& kernel = planning.plan.kernels[code.kernel];
            kernel.prefetched = kernel.buffered;
            if (!kernel.prefetched.empty())
                planning.record(part.where, "the coming rows of patches are fetched early");
        }

        // Turns are shuffled, so in a large table each would begin by waiting for its agent's fields.
        if (part.op != Op::part || code.kernel.exists()) return;
        ir::walk_all(part.body, [&](const Inst& inst) {
            const bool reads_own_links = inst.op == Op::link_run && inst.args[0] == part.result();
            if (!reads_own_links && (!inst.field.exists() || !is_on_self(inst, part))) return;
            code.stage.prefetched.insert(reads_own_links ? planning.program[inst.adjacency].run : inst.field);
            planning.record(part.where, "in a large table, the fields of coming agents are fetched early");
        });
    });
}

}  // namespace shoal::plan
