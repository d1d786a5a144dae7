// Chooses the transcendental functions that are written out in place, where they run on all lanes at once and
// share their common steps. The others are called, which gives the same bits and takes less time to compile.
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

// Each takes a few milliseconds to compile.
constexpr std::size_t most_in_a_section = 200;

// By the number of loops around them, the deepest first.
using Calls = std::multimap<int, Inst*, std::greater<>>;

void find_calls(Block& block, int depth, Calls& calls) {
    for (Inst& inst : block) {
        if (inst.is_pure() && ir::info_of(inst.op).cost == ir::Cost::transcendental)
            calls.emplace(depth, &inst);
        find_calls(inst.body, depth + (inst.has(Effect::loops | Effect::runs_agents) ? 1 : 0), calls);
        find_calls(inst.otherwise, depth, calls);
    }
}

}  // namespace

void inline_maths(Planning& planning) {
    Calls calls;
    find_calls(planning.code, 0, calls);
    std::size_t written = 0;
    for (const auto& [depth, inst] : calls) {
        if (depth == 0 || ++written > most_in_a_section) return;
        inst->fast_path = true;
        planning.record(inst->where, "a maths function is written out in place");
    }
}

}  // namespace shoal::plan
