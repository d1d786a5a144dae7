#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

void visit_stages(Block& block, const std::function<void(Inst&)>& visit) {
    for (Inst& inst : block) {
        if (inst.has(Effect::starts_stage)) {
            visit(inst);
            continue;
        }
        visit_stages(inst.body, visit);
        visit_stages(inst.otherwise, visit);
    }
}

}  // namespace

void Planning::for_each_stage(const std::function<void(Inst&)>& visit) {
    visit_stages(code, visit);
}

void Planning::for_each_agent_code(const std::function<void(const AgentCode&)>& visit) {
    for_each_stage([&](Inst& inst) {
        Stage& stage = plan.stages[inst.stage];
        if (inst.op == Op::serial) return visit({inst, stage, {}, 1});
        for (Inst& part : inst.body)
            visit({part, stage, part.kernel, part.kernel.exists() ? plan.kernels[part.kernel].lanes : 1});
    });
}

}  // namespace shoal::plan
