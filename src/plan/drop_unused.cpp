#include <algorithm>
#include <ranges>
#include <utility>

#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Inst;
using ir::Op;

class Pruner {
public:
    explicit Pruner(const ir::Program& program)
        : used_(program.regs.size()), used_lists_(program.list_is_held.size()) {
        for (const ir::GridNeed& need : program.grids) {
            if (need.radius.exists()) used_[need.radius.index] = true;
        }
    }

    void run(ir::Block& section) {
        for (std::size_t before = SIZE_MAX; std::exchange(before, needed_.size()) != needed_.size();)
            mark(section, false);
        sweep(section);
    }

private:
    [[nodiscard]] bool matters(const Inst& inst, bool loop_is_needed) const {
        switch (inst.op) {
            case Op::check:
            case Op::leave:
            case Op::region:
            case Op::ask:
            case Op::part: return true;
            case Op::enough: return loop_is_needed;
            case Op::each: return false;
            case Op::assign:
            case Op::accumulate: return used_[inst.args[0].index];
            case Op::clear:
            case Op::push:
            case Op::keep:
            case Op::shuffle:
            case Op::closest: return used_lists_[inst.index];
            default:
                return ir::nature_of(inst.op) == ir::Nature::writes ||
                       std::ranges::any_of(inst.results, [&](ir::Reg result) { return used_[result.index]; });
        }
    }

    bool mark(const ir::Block& block, bool loop_is_needed) {
        bool any_needed = false;
        for (const Inst& inst : std::views::reverse(block)) {
            const bool inner_loop_is_needed = inst.op == Op::each ? needed_.contains(&inst) : loop_is_needed;
            const bool for_body = mark(inst.body, inner_loop_is_needed);
            const bool for_otherwise = mark(inst.otherwise, inner_loop_is_needed);
            if (!for_body && !for_otherwise && !matters(inst, loop_is_needed)) continue;
            any_needed = true;
            needed_.insert(&inst);
            for (const ir::Reg arg : inst.args) used_[arg.index] = true;
            if (inst.source == ir::Over::list || inst.op == Op::median || inst.op == Op::clusters)
                used_lists_[inst.index] = true;
        }
        return any_needed;
    }

    void sweep(ir::Block& block) const {
        ir::Block kept;
        for (Inst& inst : block) {
            if (!needed_.contains(&inst)) continue;
            sweep(inst.body);
            sweep(inst.otherwise);
            kept.push_back(std::move(inst));
        }
        block = std::move(kept);
    }

    std::vector<bool> used_;
    std::vector<bool> used_lists_;
    std::set<const Inst*> needed_;
};

}  // namespace

void drop_unused(const ir::Program& program, ir::Block& section) {
    Pruner(program).run(section);
}

}  // namespace shoal::plan
