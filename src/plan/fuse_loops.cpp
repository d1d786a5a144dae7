// A later loop over the same candidates moves up into the first, with the declarations and pure values that
// it needs. It may come out of a branch: it cannot fail and changes only its own variables, so running it
// needlessly is harmless.
#include <span>
#include <utility>

#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

bool can_run_to_its_end(const Inst& loop, const Effects& effects) {
    bool can = !effects.is_observable;
    for_each_break(loop.body,
                   [&](const Inst& jump) { can &= jump.op == Op::may_break && !effects.may_fail; });
    return can;
}

// An instruction that has moved away leaves this behind, to be removed at the end.
Inst nothing() {
    return {.op = Op::scope};
}

bool is_nothing(const Inst& inst) {
    return inst.op == Op::scope && !inst.label.exists();
}

class Fuser {
public:
    Fuser(Planning& planning, Inst& first) : planning_(planning), program_(planning.program), first_(first) {}

    // Returns what must go before the first loop.
    Block absorb_from(std::span<Inst> later) {
        passed_ = effects_of(program_, first_);
        if (can_run_to_its_end(first_, passed_)) search(later, false);
        return std::move(moved_up_);
    }

private:
    void search(std::span<Inst> block, bool in_branch) {
        for (Inst& inst : block) {
            if (is_conditional(inst)) {
                search(inst.body, true);
                search(inst.otherwise, true);
            } else if (!is_alike(inst) || (in_branch && has_loop(inst.body)) ||
                       needs_its_guards(inst, in_branch) || !absorb(inst)) {
                pass(inst);
            }
        }
    }

    [[nodiscard]] bool is_alike(const Inst& loop) const { return ir::compare_heads(loop, first_) == 0; }

    // Only the branches and checks before an `item` make sure that it exists.
    [[nodiscard]] bool needs_its_guards(const Inst& loop, bool in_branch) const {
        return (in_branch || passed_.may_fail || passed_.is_observable) &&
               ir::contains_op(loop.body, Op::item);
    }

    void pass(Inst& inst) {
        const Effects effects = effects_of(program_, inst);
        const bool can_move = inst.is_pure() || inst.op == Op::declare ||
                              (inst.op == Op::load && !overlap(effects.reads, passed_.writes));
        for (const ir::Reg result : inst.results) defined_since_[result] = can_move ? &inst : nullptr;
        if (inst.op != Op::declare) passed_.add(program_, inst);
    }

    // Lists, in order, the instructions since the first loop that a register comes from.
    bool find_sources(ir::Reg reg, std::vector<Inst*>& sources) const {
        const auto found = defined_since_.find(reg);
        if (found == defined_since_.end()) return true;
        Inst* source = found->second;
        if (source == nullptr) return false;
        if (std::ranges::count(sources, source) > 0) return true;
        if (!std::ranges::all_of(source->args, [&](ir::Reg arg) { return find_sources(arg, sources); }))
            return false;
        sources.push_back(source);
        return true;
    }

    bool absorb(Inst& loop) {
        const Effects effects = effects_of(program_, loop);
        if (effects.may_fail || !can_run_to_its_end(loop, effects) || writes_a_list(effects)) return false;
        if (overlap(effects.reads, passed_.writes) || overlap(effects.writes, passed_.writes) ||
            overlap(effects.writes, passed_.reads))
            return false;
        std::vector<Inst*> sources;
        if (!std::ranges::all_of(free_regs(program_, loop),
                                 [&](ir::Reg reg) { return find_sources(reg, sources); }))
            return false;

        planning_.record(loop.where, "a query shares the pass of an earlier one over the same candidates");
        for (Inst* source : sources) {
            for (const ir::Reg result : source->results) defined_since_.erase(result);
            moved_up_.push_back(std::exchange(*source, nothing()));
        }
        Renaming renaming;
        for (std::size_t i = 0; i < loop.results.size(); ++i) renaming[loop.results[i]] = first_.results[i];
        rename(loop, renaming);
        passed_.add(program_, loop);
        std::ranges::move(loop.body, std::back_inserter(first_.body));
        for_each_break(first_.body, [](Inst& jump) { jump = nothing(); });
        loop = nothing();
        return true;
    }

    Planning& planning_;
    const ir::Program& program_;
    Inst& first_;
    Effects passed_;                          // of the first loop and all since
    std::map<ir::Reg, Inst*> defined_since_;  // null if the definition cannot move
    Block moved_up_;
};

void fuse_loops_in(Planning& planning, Block& block) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        if (block[i].is_loop() && block[i].op != Op::repeat && block[i].op != Op::for_nearest) {
            Block before = Fuser(planning, block[i]).absorb_from(std::span(block).subspan(i + 1));
            block.insert(block.begin() + static_cast<std::ptrdiff_t>(i),
                         std::make_move_iterator(before.begin()), std::make_move_iterator(before.end()));
            i += before.size();
        }
        fuse_loops_in(planning, block[i].body);
        fuse_loops_in(planning, block[i].otherwise);
    }
}

}  // namespace

void fuse_loops(Planning& planning) {
    fuse_loops_in(planning, planning.code);
    remove_each(planning.code, is_nothing);
}

}  // namespace shoal::plan
