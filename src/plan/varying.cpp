#include "plan/varying.hpp"

namespace shoal::plan {

std::set<Reg> varying_regs(const AgentCode& code) {
    if (code.lanes == 1) return {};
    std::set<Reg> varying(code.holder.results.begin(), code.holder.results.end());
    const auto is_varying = [&](Reg reg) { return varying.contains(reg); };
    ir::walk_all(code.holder.body, [&](const Inst& inst) {
        const bool follows_its_args =
            inst.only_reads() && !inst.has(Effect::reads_variable | Effect::reads_list);
        const bool is_uniform = follows_its_args && std::ranges::none_of(inst.args, is_varying);
        if (!is_uniform && inst.op != Op::first_lane && inst.op != Op::repeat && inst.op != Op::for_places)
            varying.insert(inst.results.begin(), inst.results.end());
    });
    return varying;
}

}  // namespace shoal::plan
