// Removes whatever no observable instruction depends on.
#include <ranges>

#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

class DeadCode {
public:
    explicit DeadCode(const ir::Program& program) : program_(program), used_(program.regs.size()) {}

    void eliminate(Block& section) {
        // A loop may use at its start what it writes at its end, so marking goes on until nothing is new.
        std::size_t before = 0;
        do {
            before = needed_.size();
            mark(section, false);
        } while (needed_.size() != before);
        sweep(section);
    }

private:
    [[nodiscard]] bool is_needed_itself(const Inst& inst, bool loop_is_needed) const {
        using enum Effect;
        if (inst.has(writes_field | writes_members | side_effect | may_fail | leaves_scope | starts_stage |
                     runs_agents))
            return true;
        if (inst.has(leaves_loop)) return loop_is_needed;
        if (inst.has(writes_variable)) return used_[inst.variable()];
        if (inst.has(writes_list)) return read_.contains(inst.list);
        if (inst.has(writes_cursor)) return read_.contains(inst.cursor);
        return !inst.is_loop() &&
               std::ranges::any_of(inst.results, [&](Reg result) { return used_[result]; });
    }

    // Says whether anything in the block is needed.
    bool mark(const Block& block, bool loop_is_needed) {
        bool any_needed = false;
        for (const Inst& inst : std::views::reverse(block)) {
            const bool inner_loop_is_needed = inst.is_loop() ? needed_.contains(&inst) : loop_is_needed;
            const bool for_body = mark(inst.body, inner_loop_is_needed);
            const bool for_otherwise = mark(inst.otherwise, inner_loop_is_needed);
            if (!for_body && !for_otherwise && !is_needed_itself(inst, loop_is_needed)) continue;
            any_needed = true;
            needed_.insert(&inst);
            note_uses(inst);
        }
        return any_needed;
    }

    void note_uses(const Inst& inst) {
        for (const Reg arg : inst.args) used_[arg] = true;
        for (const ir::GridId grid : inst.grids) {
            if (program_[grid].radius.exists()) used_[program_[grid].radius] = true;
        }
        if (inst.has(Effect::reads_list)) read_.insert(inst.list);
        if (inst.among.exists()) read_.insert(inst.among);
        if (inst.has(Effect::reads_cursor)) read_.insert(inst.cursor);
    }

    void sweep(Block& block) const {
        Block kept;
        for (Inst& inst : block) {
            if (!needed_.contains(&inst)) continue;
            sweep(inst.body);
            sweep(inst.otherwise);
            kept.push_back(std::move(inst));
        }
        block = std::move(kept);
    }

    const ir::Program& program_;
    ir::IdVector<Reg, bool> used_;
    Resources read_;
    std::set<const Inst*> needed_;
};

}  // namespace

void eliminate_dead_code(Planning& planning) {
    DeadCode(planning.program).eliminate(planning.code);
}

}  // namespace shoal::plan
