// `mean birds report (x)` inside a block would cost every bird a pass over all the others. The first asker
// works it out and the rest reuse it. Unlike hoisting, that costs nothing and raises no error if no agent
// asks.
#include <algorithm>
#include <utility>

#include "plan/effects.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Block;
using ir::Inst;
using ir::Op;

class Rememberer {
public:
    Rememberer(Plan& plan, const Inst& stage)
        : plan_(plan), program_(plan.program), written_(effects_of(program_, stage).writes) {
        ir::walk(stage, [&](const Inst& inst) { varying_.insert(inst.results.begin(), inst.results.end()); });
    }

    void run(Block& block, bool repeats) {
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (repeats && (block[i].op == Op::declare || block[i].op == Op::clear)) wrap_from(block, i);
            Inst& inst = block[i];
            if (inst.op == Op::clear) cleared_.insert(inst.index);
            const bool gives_a_value =
                ir::nature_of(inst.op) == ir::Nature::pure || ir::nature_of(inst.op) == ir::Nature::reads;
            if (inst.op == Op::once || (gives_a_value && is_invariant(inst, {}, {}))) {
                for (const ir::Reg result : inst.results) varying_.erase(result);
                continue;
            }
            run(inst.body, repeats || inst.op == Op::part || inst.op == Op::each);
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
        const bool ends_outer_loop = inst.op == Op::enough || (is_straight(inst) && has_stop(inst));
        return !effects.changes_world && !ends_outer_loop &&
               std::ranges::all_of(
                   effects.reads,
                   [&](const Resource& read) { return own.contains(read) || !written_.contains(read); }) &&
               std::ranges::all_of(effects.writes,
                                   [&](const Resource& written) { return own.contains(written); });
    }

    static bool has_stop(const Inst& inst) {
        if (!is_straight(inst)) return inst.op == Op::enough;
        return std::ranges::any_of(inst.body, has_stop) || std::ranges::any_of(inst.otherwise, has_stop);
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
                if (inst.op == Op::declare) own.insert({Resource::Kind::variable, inst.result().index});
                if (inst.op == Op::clear && !cleared_.contains(inst.index))
                    own.insert({Resource::Kind::list, inst.index});
            });
            if (!is_invariant(block[end], defined, own)) break;
            defined.insert(block[end].results.begin(), block[end].results.end());
            own_before.push_back(std::move(own));
        }
        const auto asks = [](const Inst& inst) {
            return inst.op == Op::each || inst.op == Op::closest || has_loop(inst.body);
        };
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

        Inst once{.op = Op::once, .index = plan_.memo_words, .where = begin->where};
        std::set<ir::Reg> used_later;
        for (auto later = end; later != block.end(); ++later) used_later.merge(free_regs(program_, *later));
        Renaming renaming;
        for (auto inst = begin; inst != end; ++inst) {
            for (const ir::Reg result : inst->results) {
                if (!used_later.contains(result)) continue;
                once.args.push_back(result);
                renaming[result] =
                    once.results.emplace_back(program_.add_reg(ir::RegInfo(program_.info(result))));
            }
            once.body.push_back(std::move(*inst));
        }
        plan_.memo_words += 1 + static_cast<int>(once.args.size());
        std::for_each(end, block.end(), [&](Inst& later) { rename(later, renaming); });
        *begin = std::move(once);
        block.erase(begin + 1, end);
    }

    Plan& plan_;
    ir::Program& program_;
    Resources written_;
    std::set<ir::Reg> varying_;
    std::set<int> cleared_;  // a list that is cleared again belongs further out
};

}  // namespace

void remember_invariants(Plan& plan, Block& section) {
    for (Inst& inst : section) {
        if (inst.op == Op::ask || inst.op == Op::region) {
            Rememberer(plan, inst).run(inst.body, false);
        } else {
            remember_invariants(plan, inst.body);
            remember_invariants(plan, inst.otherwise);
        }
    }
}

}  // namespace shoal::plan
