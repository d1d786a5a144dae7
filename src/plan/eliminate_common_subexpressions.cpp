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
    explicit CommonSubexpressions(ir::Program& program) : program_(program) {}

    void eliminate(Block& block) {
        std::vector<Available::iterator> added;
        Block kept;
        for (Inst& inst : block) {
            if (inst.op == Op::memoize) eliminate(inst.body);  // its arguments come from inside it
            for (Reg& arg : inst.args) {
                if (const auto found = same_as_.find(arg); found != same_as_.end()) arg = found->second;
            }
            if (undoes_a_centre(inst) || repeats_a_guard(inst) || is_offset_to_itself(inst)) continue;

            if (loads_a_coordinate(program_, inst)) coordinates_.insert(inst.result());

            // A top-level register stays, since it may hold a pet that is reordered, or size a grid.
            if (inst.only_reads() && !inst.has(Effect::reads_memory | Effect::reads_mask) &&
                !program_[inst.result()].top_level) {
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
    static constexpr std::size_t most_guards = 16;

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

    bool repeats_a_guard(const Inst& inst) {
        if (inst.op != Op::both) return false;
        for (std::size_t n = 0; n < 2; ++n) {
            if (!known_true_.contains(inst.args[n])) continue;
            same_as_[inst.result()] = inst.args[1 - n];
            return true;
        }
        conjunctions_[inst.result()] = inst.args;
        return false;
    }

    bool is_offset_to_itself(const Inst& inst) {
        const std::span<const Reg> args = inst.args;
        const std::size_t axes = inst.results.size();
        if (inst.op != Op::offset || !std::ranges::equal(args.first(axes), args.last(axes))) return false;
        if (!std::ranges::all_of(args, [&](Reg part) { return coordinates_.contains(part); })) return false;
        for (const Reg result : inst.results)
            same_as_[result] = program_.regs.add({.constant = ir::word_of(0)});
        return true;
    }

    // The conditions that hold in the body of a branch: its own, and those that it is a conjunction of.
    [[nodiscard]] ir::Regs known_inside(const Inst& branch) const {
        ir::Regs guards = branch.op == Op::branch ? branch.args : ir::Regs();
        for (std::size_t n = 0; n < guards.size(); ++n) {
            if (const auto parts = conjunctions_.find(guards[n]);
                parts != conjunctions_.end() && guards.size() < most_guards)
                guards.insert(guards.end(), parts->second.begin(), parts->second.end());
        }
        return guards;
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
        if (inst.is_loop()) {
            effects.add(program_, inst);
        } else {
            effects.add_own(program_, inst);
        }
        for (const Resource& written : effects.writes) last_write_[written] = ++clock_;
        const ir::Regs guards = known_inside(inst);
        known_true_.insert(guards.begin(), guards.end());
        eliminate(inst.body);
        for (const Reg guard : guards) known_true_.erase(known_true_.find(guard));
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

    ir::Program& program_;
    std::set<Reg> coordinates_;  // of pets, which are finite
    std::map<Reg, ir::Regs> conjunctions_;
    std::multiset<Reg> known_true_;  // inside the branches around this point
    Available available_;
    Renaming same_as_;
    std::map<ir::Regs, Reg> patch_of_centre_;
    std::map<Resource, int> last_write_;
    int stage_began_ = 0;
    int clock_ = 0;
};

}  // namespace

void share_values_in(ir::Program& program, Block& code) {
    CommonSubexpressions(program).eliminate(code);
}

void eliminate_common_subexpressions(Planning& planning) {
    CommonSubexpressions(planning.program).eliminate(planning.code);
}

}  // namespace shoal::plan
