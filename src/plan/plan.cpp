#include "plan/passes.hpp"

namespace shoal::plan {

std::unique_ptr<const Plan> make_plan(ir::Program program) {
    auto plan = std::make_unique<Plan>(Plan{std::move(program)});
    ir::Program& planned = plan->program;
    for (std::size_t section = 0; section < ir::section_count; ++section) {
        ir::Block& code = planned.sections[section];
        const auto tidy = [&] {
            share_values(planned, code);
            drop_unused(planned, code);
        };
        tidy();
        inline_lists(planned, code);
        tidy();
        remember_invariants(*plan, code);
        fuse_queries(planned, code);
        tidy();
        tidy();  // joined branches have more to share
        prepare_candidates(planned, code);
        drop_unused(planned, code);
        ir::walk_all(code, [&](ir::Inst& inst) {
            if (inst.op != ir::Op::region && inst.op != ir::Op::ask) return;
            Stage& stage = plan->stages[&inst] = schedule(planned, inst);
            stage.section = static_cast<ir::Section>(section);
        });
    }
    return plan;
}

}  // namespace shoal::plan
