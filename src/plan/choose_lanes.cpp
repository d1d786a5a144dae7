// Gives each kernel its cost, its lanes, and the width of vector that it may use.
#include "ir/cost.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

void choose_lanes(Planning& planning) {
    constexpr double least_cost = 4;        // to load and store an agent
    constexpr double gain_from_bytes = 16;  // more lanes, and less memory
    const int lanes = planning.plan.target.lanes;
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (!code.kernel.exists()) return;
        Kernel& kernel = planning.plan.kernels[code.kernel];
        kernel.cost =
            std::max(ir::cost_of(code.holder.body), least_cost) / (kernel.is_narrow ? gain_from_bytes : 1);
        kernel.lanes = kernel.is_narrow && lanes > 1 ? lanes * static_cast<int>(sizeof(double)) : lanes;
        const bool of_links = planning.program[code.holder.table].is_links();
        if (lanes > 1 && !kernel.is_narrow && ir::only_follows_links(code.holder.body, of_links)) {
            kernel.lanes = 1;
            return planning.record(code.holder.where,
                                   "the block mostly follows links, which one lane does best");
        }
        kernel.may_use_wide_vectors = kernel.is_narrow || ir::is_worth_wide_vectors(kernel.cost);
        if (kernel.may_use_wide_vectors && lanes == 8)
            planning.record(code.holder.where,
                            "the block is heavy enough for 512-bit vectors, where there are any");
    });
}

}  // namespace shoal::plan
