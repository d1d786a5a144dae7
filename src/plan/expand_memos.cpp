// Writes each `memoize` out as plain code, which keeps the memo's inputs and its answers. memo_upkeep.hpp
// then makes the stage's writes forget or correct them.
#include "plan/memo_upkeep.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

using ir::Sharing;
using ir::Type;

// Expands the memos in the code of a part or a `serial`, or in the body of a memo that all askers share. The
// variables of an asker's own memos are declared at the start of that code.
class Expander {
public:
    Expander(Planning& planning, const Resources& written, bool is_parallel)
        : planning_(planning), program_(planning.program), written_(written), is_parallel_(is_parallel) {}

    // Gives the memos that all askers share, which writes elsewhere in the stage may make stale.
    std::vector<ExpandedMemo> run(Block& code) {
        Block declarations;
        declarations_ = &declarations;
        expand_in(code);
        keep_up_memos(program_, code, own_);
        code.insert(code.begin(), std::make_move_iterator(declarations.begin()),
                    std::make_move_iterator(declarations.end()));
        return std::move(shared_);
    }

private:
    void expand_in(Block& block) {
        Block old = std::exchange(block, {});
        ir::Builder b(program_.regs, block);
        for (Inst& inst : old) {
            b.where = inst.where;
            if (inst.op == Op::memoize) {
                if (inst.sharing == Sharing::group) {
                    expand_for_groups(inst, b);
                } else {
                    expand(inst, b);
                }
                continue;
            }
            expand_in(inst.body);
            expand_in(inst.otherwise);
            b.add(std::move(inst));
        }
    }

    MemoCell new_cell(Sharing sharing, ir::RegInfo holds) {
        holds = {.type = holds.type, .table = holds.table};
        if (sharing == Sharing::all_askers) return {ir::MemoId(planning_.plan.memo_words++), {}, holds};
        ir::Builder b(program_.regs, *declarations_);
        return {{}, b.op(Op::declare, {b.constant(holds.type, 0, holds.table)}), holds};
    }

    // What was computed before the stage cannot change.
    [[nodiscard]] ir::Regs keys_of(const Inst& inst) const {
        ir::Regs keys;
        for (const Reg input : ir::inputs_of(program_, inst)) {
            if (!program_[input].top_level) keys.push_back(input);
        }
        return keys;
    }

    ExpandedMemo plan_memo(const Inst& inst) {
        ExpandedMemo memo{.is_made = new_cell(inst.sharing, {.type = Type::boolean})};
        for (const Reg key : keys_of(inst)) memo.inputs[key] = new_cell(inst.sharing, program_[key]);
        for (const Reg answer : inst.args) memo.answers.push_back(new_cell(inst.sharing, program_[answer]));

        // Its own lists count too, since a copy of it would fill the same ones.
        const Effects effects = effects_of(program_, inst);
        for (const Resources& used : {effects.reads, effects.writes}) {
            std::ranges::copy_if(used, std::inserter(memo.reads, memo.reads.end()),
                                 [&](const Resource& each) {
                                     return written_.contains(each) && !std::holds_alternative<Reg>(each);
                                 });
        }
        if (inst.sharing == Sharing::all_askers) memo.kept = as_kept(program_, inst);
        if (memo.kept && overlap(memo.reads, memo.kept->followed))
            planning_.record(inst.where, memo.kept->wheel.exists()
                                             ? "the weights are kept up to date as their agents change"
                                             : "a count is kept up to date as its agents change");
        return memo;
    }

    void expand(Inst& inst, ir::Builder& b) {
        const bool is_shared = inst.sharing == Sharing::all_askers;
        const bool may_change = overlap(effects_of(program_, inst).reads, written_);
        Block after = is_shared && may_change ? count_in_place_of_any(program_, inst) : Block();
        ExpandedMemo memo = plan_memo(inst);

        Renaming given;
        for (const Reg input : free_regs(program_, inst)) {
            const bool is_on_lanes = is_shared && is_parallel_ && !program_[input].top_level;
            given[input] = is_on_lanes ? b.op(Op::first_lane, {input}) : input;
        }
        Reg is_fresh = memo.is_made.get(b);
        for (const auto& [key, cell] : memo.inputs) {
            const Reg is_same =
                b.op(Op::equal, {b.op(Op::to_word, {given[key]}), b.op(Op::to_word, {cell.get(b)})});
            is_fresh = b.op(Op::both, {is_fresh, is_same});
        }
        const Reg is_stale = b.op(Op::invert, {is_fresh});

        rename(inst, given);
        Block body = b.nested([&] {
            b.add(std::move(inst.body));
            for (std::size_t n = 0; n < inst.args.size(); ++n) memo.answers[n].set(b, inst.args[n]);
            for (const auto& [key, cell] : memo.inputs) cell.set(b, given[key]);
            memo.is_made.set(b, b.boolean(true));
        });
        if (is_shared) {
            b.add({.op = Op::branch,
                   .args = {b.op(Op::any_lane, {is_stale})},
                   .unlikely = true,
                   .body = once(std::move(body), b)});
        } else {
            expand_in(body);
            b.branch(is_stale, [&] { b.add(std::move(body)); });
        }
        for (std::size_t n = 0; n < inst.results.size(); ++n) memo.answers[n].get_as(b, inst.results[n]);
        b.add(std::move(after));
        (is_shared ? shared_ : own_).push_back(std::move(memo));
    }

    // One lane works for all, and fills lists that they then share.
    Block once(Block body, ir::Builder& b) {
        std::ranges::move(Expander(planning_, written_, /*is_parallel=*/false).run(body),
                          std::back_inserter(shared_));
        if (!is_parallel_) return body;
        ir::walk_all(body, [&](const Inst& inst) {
            if (inst.op == Op::clear) program_.lists[inst.list].is_shared = true;
        });
        return b.nested([&] {
            b.add({.op = Op::with_lanes, .args = {b.integer(0)}, .lanes = 1, .body = std::move(body)},
                  Type::integer);
        });
    }

    // The table is worth a call only for a group that takes longer to visit.
    void expand_for_groups(Inst& inst, ir::Builder& b) {
        constexpr double largest_to_visit = 16;
        const Inst& loop = *std::ranges::find(inst.body, Op::for_matches, &Inst::op);
        const Reg is_large = b.op(Op::less, {b.number(largest_to_visit), loop.args[1]});
        const ir::Regs keys = keys_of(inst);
        const ir::MemoId question(planning_.plan.memo_words++);

        Inst look_up{.op = Op::look_up, .results = {b.fresh(Type::boolean)}, .args = keys, .memo = question};
        ir::Regs variables{b.op(Op::declare, {b.boolean(false)})};
        for (const Reg answer : inst.args) {
            const ir::RegInfo holds = program_[answer];
            look_up.results.push_back(b.fresh_like(answer));
            variables.push_back(b.op(Op::declare, {b.constant(holds.type, 0, holds.table)}));
        }
        b.branch(is_large, [&] {
            b.add(look_up);
            for (std::size_t n = 0; n < variables.size(); ++n) b.assign(variables[n], look_up.results[n]);
        });

        expand_in(inst.body);
        b.branch(b.op(Op::invert, {b.op(Op::read, {variables.front()})}), [&] {
            b.add(std::move(inst.body));
            for (std::size_t n = 0; n < inst.args.size(); ++n) b.assign(variables[n + 1], inst.args[n]);
            Inst entry{.op = Op::write_down, .args = {b.integer(std::ssize(keys))}, .memo = question};
            entry.args.insert(entry.args.end(), keys.begin(), keys.end());
            entry.args.insert(entry.args.end(), inst.args.begin(), inst.args.end());
            b.branch(is_large, [&] { b.add(std::move(entry)); });
        });
        for (std::size_t n = 0; n < inst.results.size(); ++n)
            b.add({.op = Op::read, .results = {inst.results[n]}, .args = {variables[n + 1]}});
    }

    Planning& planning_;
    ir::Program& program_;
    const Resources& written_;  // by the stage
    bool is_parallel_;
    Block* declarations_ = nullptr;
    std::vector<ExpandedMemo> shared_;
    std::vector<ExpandedMemo> own_;
};

}  // namespace

void expand_memos(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) {
        if (!ir::contains_op(stage.body, Op::memoize)) return;
        const Resources written = effects_of(planning.program, stage).writes;
        std::vector<ExpandedMemo> shared;
        if (stage.op == Op::serial)
            shared = Expander(planning, written, /*is_parallel=*/false).run(stage.body);
        for (Inst& part : stage.body) {
            if (!part.has(Effect::runs_agents)) continue;
            std::ranges::move(Expander(planning, written, part.kernel.exists()).run(part.body),
                              std::back_inserter(shared));
        }
        keep_up_memos(planning.program, stage.body, shared);
    });
}

}  // namespace shoal::plan
