// Whether an agent that takes its turn eats, flips or catches something is mostly chance, and the processor
// would often guess a jump on it wrong. If such a branch only makes small changes to fields that the agent
// has just used, it runs under a mask. Each store then writes either the new value, or the old one again.
#include "ir/cost.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

// The fields of agents that code has read or written. They exist, and are in the cache.
using Places = std::set<std::pair<Reg, ir::FieldId>>;

bool uses_a_field(const Inst& inst) {
    return inst.op == Op::load || inst.op == Op::store;
}

bool can_blend(const Inst& branch, const Places& used) {
    if (branch.op != Op::branch || branch.unlikely || !branch.otherwise.empty()) return false;
    const auto is_at_hand = [&](const Inst& inst) {
        return !uses_a_field(inst) || used.contains({inst.args[0], inst.field});
    };
    return ir::only_stores_cheaply(branch.body) && std::ranges::all_of(branch.body, is_at_hand);
}

void blend_in(Planning& planning, Block& block, Places used) {
    for (Inst& inst : block) {
        if (uses_a_field(inst)) used.emplace(inst.args[0], inst.field);
        if (can_blend(inst, used)) {
            inst.predicated.body = true;
            for (Inst& inner : inst.body) inner.blended = inner.op == Op::store || inner.op == Op::check;
            planning.record(inst.where, "a small change is made under a mask, with no jump");
            continue;
        }
        if (!inst.body.empty()) blend_in(planning, inst.body, used);
        if (!inst.otherwise.empty()) blend_in(planning, inst.otherwise, used);
    }
}

}  // namespace

void blend_stores(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (!code.kernel.exists()) blend_in(planning, code.holder.body, {});
    });
}

}  // namespace shoal::plan
