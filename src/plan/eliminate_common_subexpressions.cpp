// Reuses values that are already computed or just stored, and joins neighbouring branches on one condition.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// An instruction, and when what it reads was last written. Equal expressions have equal values.
struct Expression {
    Inst inst;
    int last_write;

    bool operator<(const Expression& other) const {
        return last_write != other.last_write ? last_write < other.last_write
                                              : ir::compare_heads(inst, other.inst) < 0;
    }
};

class CommonSubexpressions {
public:
    explicit CommonSubexpressions(const ir::Program& program) : program_(program) {}

    void eliminate(Block& block) {
        std::vector<Available::iterator> added;
        Block kept;
        for (Inst& inst : block) {
            if (inst.op == Op::memoize) eliminate(inst.body);  // its arguments come from inside it
            for (Reg& arg : inst.args) {
                if (const auto found = same_as_.find(arg); found != same_as_.end()) arg = found->second;
            }
            if (undoes_a_centre(inst)) continue;

            // A top-level register stays, since it may hold a pet that is reordered, or size a grid.
            if (inst.only_reads() && !inst.has(Effect::reads_memory | Effect::reads_mask) && !program_[inst.result()].top_level) {
                const auto [entry, is_new] = available_.emplace(expression_of(inst), inst.results);
                if (!is_new) {
                    for (std::size_t i = 0; i < inst.results.size(); ++i)
                        same_as_[inst.results[i]] = entry->second[i];
                    continue;
                }
                added.push_back(entry);
            } else if (inst.op != Op::memoize) {
                enter(inst);
            }
            if (inst.op == Op::store) {
                const Inst load{
                    .op = Op::load, .args = {inst.args[0]}, .table = inst.table, .field = inst.field};
                added.push_back(available_.emplace(expression_of(load), ir::Regs{inst.args[1]}).first);
            }
            if (!join_to_earlier(inst, kept)) kept.push_back(std::move(inst));
        }
        for (const Available::iterator entry : added) available_.erase(entry);
        block = std::move(kept);
    }

private:
    using Available = std::map<Expression, ir::Regs>;

    // The patch under a patch's centre is that patch.
    bool undoes_a_centre(const Inst& inst) {
        if (inst.op == Op::centre) patch_of_centre_[inst.results] = inst.args[0];
        const auto centre =
            inst.op == Op::patch_under ? patch_of_centre_.find(inst.args) : patch_of_centre_.end();
        if (centre == patch_of_centre_.end()) return false;
        same_as_[inst.result()] = centre->second;
        return true;
    }

    Expression expression_of(const Inst& inst) {
        int last_write = inst.is_pure() ? 0 : stage_began_;
        for (const Resource& read : effects_of(program_, inst).reads)
            last_write = std::max(last_write, last_write_[read]);
        return {inst, last_write};
    }

    // The start of a loop also comes after all that its body writes.
    void enter(Inst& inst) {
        if (inst.has(Effect::starts_stage)) stage_began_ = ++clock_;
        Effects effects;
        inst.is_loop() ? effects.add(program_, inst) : effects.add_own(program_, inst);
        for (const Resource& written : effects.writes) last_write_[written] = ++clock_;
        eliminate(inst.body);
        eliminate(inst.otherwise);
    }

    static bool join_to_earlier(Inst& inst, Block& kept) {
        if (inst.op != Op::branch) return false;
        const auto earlier = std::find_if_not(kept.rbegin(), kept.rend(), std::mem_fn(&Inst::is_pure));
        if (earlier == kept.rend() || earlier->op != Op::branch || earlier->args != inst.args) return false;
        std::rotate(earlier.base() - 1, earlier.base(), kept.end());
        std::ranges::move(inst.body, std::back_inserter(kept.back().body));
        std::ranges::move(inst.otherwise, std::back_inserter(kept.back().otherwise));
        return true;
    }

    const ir::Program& program_;
    Available available_;
    Renaming same_as_;
    std::map<ir::Regs, Reg> patch_of_centre_;
    std::map<Resource, int> last_write_;
    int stage_began_ = 0;
    int clock_ = 0;
};

}  // namespace

void share_values_in(const ir::Program& program, Block& code) {
    CommonSubexpressions(program).eliminate(code);
}

void eliminate_common_subexpressions(Planning& planning) {
    CommonSubexpressions(planning.program).eliminate(planning.code);
}

}  // namespace shoal::plan
