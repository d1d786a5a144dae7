// Chooses the branches whose blocks run under a mask, with no jump around them. On several lanes those are
// the cheap ones. On one, they are the cheap filters of a query, its tests for a new best, and the tests
// before an `append`, whose outcome the processor would often guess wrong.
#include "ir/cost.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

enum class Setting : std::uint8_t { one_lane, in_a_long_query, in_a_short_query, several_lanes };

ir::Sides sides_to_predicate(const Inst& branch, Setting setting) {
    if (setting == Setting::several_lanes) {
        return {.body = !branch.unlikely && !ir::is_worth_a_jump(branch.body),
                .otherwise = !branch.otherwise.empty() && !ir::is_worth_a_jump(branch.otherwise)};
    }
    if (!branch.otherwise.empty()) return {};
    if (!branch.unlikely && ir::only_appends_cheaply(branch.body)) return {.body = true};
    if (setting == Setting::one_lane) return {};
    // In a long query a new best is rare, and so a jump is guessed right.
    const bool scores =
        setting == Setting::in_a_short_query && !branch.unlikely && ir::only_scores_cheaply(branch.body);
    return {.body = scores || ir::only_sums_cheaply(branch.body)};
}

Setting setting_inside(const ir::Program& program, const Inst& inst, Setting outside) {
    if (inst.op == Op::with_lanes) return Setting::one_lane;
    if (inst.op == Op::count_slots || inst.op == Op::count_offsets) return Setting::several_lanes;
    if (!inst.is_loop() || inst.op == Op::repeat || outside == Setting::several_lanes) return outside;
    return visits_a_whole_set(program, inst) ? Setting::in_a_long_query : Setting::in_a_short_query;
}

void predicate(Planning& planning, Block& block, Setting setting) {
    for (Inst& inst : block) {
        if (inst.op == Op::branch) inst.predicated = sides_to_predicate(inst, setting);
        if (inst.predicated != ir::Sides{})
            planning.record(inst.where, "a cheap branch runs under a mask, with no jump");
        predicate(planning, inst.body, setting_inside(planning.program, inst, setting));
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
