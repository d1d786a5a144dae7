// Chooses the branches whose blocks run under a mask, with no jump around them. On several lanes those are
// the cheap ones. On one, they are the cheap filters of a query, whose outcome the processor would often
// guess wrong.
#include "ir/cost.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

enum class Setting : std::uint8_t { one_lane, one_lane_in_a_query, several_lanes };

ir::Sides sides_to_predicate(const Inst& branch, Setting setting) {
    if (setting == Setting::several_lanes) {
        return {.body = !branch.unlikely && !ir::is_worth_a_jump(branch.body),
                .otherwise = !branch.otherwise.empty() && !ir::is_worth_a_jump(branch.otherwise)};
    }
    return {.body = setting == Setting::one_lane_in_a_query && branch.otherwise.empty() &&
                    ir::only_sums_cheaply(branch.body)};
}

Setting setting_inside(const Inst& inst, Setting outside) {
    if (inst.op == Op::with_lanes) return Setting::one_lane;
    if (inst.op == Op::count_slots || inst.op == Op::count_offsets) return Setting::several_lanes;
    const bool is_a_query = inst.is_loop() && inst.op != Op::repeat;
    return is_a_query && outside == Setting::one_lane ? Setting::one_lane_in_a_query : outside;
}

void predicate(Planning& planning, Block& block, Setting setting) {
    for (Inst& inst : block) {
        if (inst.op == Op::branch) inst.predicated = sides_to_predicate(inst, setting);
        if (inst.predicated != ir::Sides{})
            planning.record(inst.where, "a cheap branch runs under a mask, with no jump");
        predicate(planning, inst.body, setting_inside(inst, setting));
        predicate(planning, inst.otherwise, setting);
    }
}

}  // namespace

void predicate_branches(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        predicate(planning, code.holder.body, code.lanes > 1 ? Setting::several_lanes : Setting::one_lane);
    });
}

}  // namespace shoal::plan
