// `mean birds report (x)` inside a block would cost every bird a pass over all the others. The first asker
// works it out and the rest reuse it. Unlike hoisting, that costs nothing and raises no error if no agent
// asks.
#include <utility>

#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

class Memoizer {
public:
    Memoizer(Planning& planning, const Inst& stage)
        : planning_(planning), program_(planning.program), written_(effects_of(program_, stage).writes) {
        ir::walk(stage, [&](const Inst& inst) { varying_.insert(inst.results.begin(), inst.results.end()); });
    }

    void run(Block& block, bool repeats) {
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (repeats && (block[i].op == Op::declare || block[i].op == Op::clear)) wrap_from(block, i);
            Inst& inst = block[i];
            if (inst.op == Op::clear) cleared_.insert(inst.list);
            if (inst.op == Op::memoize || (inst.only_reads() && is_invariant(inst, {}, {}))) {
                for (const ir::Reg result : inst.results) varying_.erase(result);
                continue;
            }
            run(inst.body, repeats || inst.has(Effect::runs_agents | Effect::loops));
            run(inst.otherwise, repeats);
        }
    }

private:
    // Given the registers and the storage that the instructions before it in the run have introduced.
    [[nodiscard]] bool is_invariant(const Inst& inst, const std::set<ir::Reg>& defined,
                                    const Resources& own) const {
        const auto is_known = [&](ir::Reg reg) { return !varying_.contains(reg) || defined.contains(reg); };
        if (!std::ranges::all_of(inst.args, is_known) ||
            !std::ranges::all_of(free_regs(program_, inst), is_known))
            return false;
        const Effects effects = effects_of(program_, inst);
        const bool ends_outer_loop = has_break(inst);
        return !effects.is_observable && !ends_outer_loop &&
               std::ranges::all_of(
                   effects.reads,
                   [&](const Resource& read) { return own.contains(read) || !written_.contains(read); }) &&
               std::ranges::all_of(effects.writes,
                                   [&](const Resource& written) { return own.contains(written); });
    }

    static bool has_break(const Inst& inst) {
        if (!is_conditional(inst)) return inst.has(Effect::leaves_loop);
        return std::ranges::any_of(inst.body, has_break) || std::ranges::any_of(inst.otherwise, has_break);
    }

    // The end of the longest invariant run from `first` whose variables and lists are not used after it.
    [[nodiscard]] std::size_t end_of_run(const Block& block, std::size_t first) const {
        constexpr std::size_t longest = 300;
        std::set<ir::Reg> defined;
        std::vector<Resources> own_before{{}};
        std::size_t end = first;
        for (; end < std::min(block.size(), first + longest); ++end) {
            Resources own = own_before.back();
            ir::walk(block[end], [&](const Inst& inst) {
                if (inst.op == Op::declare) own.insert(inst.result());
                if (inst.op == Op::clear && !cleared_.contains(inst.list)) own.insert(inst.list);
            });
            if (!is_invariant(block[end], defined, own)) break;
            defined.insert(block[end].results.begin(), block[end].results.end());
            own_before.push_back(std::move(own));
        }
        const auto asks = [](const Inst& inst) { return inst.is_loop() || has_loop(inst.body); };
        const auto first_query =
            static_cast<std::size_t>(std::find_if(&block[first], block.data() + end, asks) - block.data());
        if (first_query == end) return first;

        Effects after;
        for (std::size_t i = end; i < block.size(); ++i) after.add(program_, block[i]);
        for (; end > first_query; after.add(program_, block[--end])) {
            const Resources& own = own_before[end - first];
            if (!overlap(own, after.reads) && !overlap(own, after.writes)) return end;
        }
        return first;
    }

    void wrap_from(Block& block, std::size_t first) {
        const auto begin = block.begin() + static_cast<std::ptrdiff_t>(first);
        const auto end = block.begin() + static_cast<std::ptrdiff_t>(end_of_run(block, first));
        if (begin == end) return;

        Inst memo{.op = Op::memoize, .memo = ir::MemoId(planning_.plan.memo_words), .where = begin->where};
        std::set<ir::Reg> used_later;
        for (auto later = end; later != block.end(); ++later) used_later.merge(free_regs(program_, *later));
        Renaming renaming;
        for (auto inst = begin; inst != end; ++inst) {
            for (const ir::Reg result : inst->results) {
                if (!used_later.contains(result)) continue;
                memo.args.push_back(result);
                renaming[result] = memo.results.emplace_back(program_.regs.add(program_[result]));
            }
            memo.body.push_back(std::move(*inst));
        }
        planning_.plan.memo_words += 1 + static_cast<int>(memo.args.size());
        std::for_each(end, block.end(), [&](Inst& later) { rename(later, renaming); });
        planning_.record(memo.where, "a query that is the same for all askers is answered once");
        *begin = std::move(memo);
        block.erase(begin + 1, end);
    }

    Planning& planning_;
    ir::Program& program_;
    Resources written_;
    std::set<ir::Reg> varying_;
    std::set<ir::ListId> cleared_;  // a list that is cleared again belongs further out
};

}  // namespace

void memoize_invariants(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) { Memoizer(planning, stage).run(stage.body, false); });
}

}  // namespace shoal::plan
