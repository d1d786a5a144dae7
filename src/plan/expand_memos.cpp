// Writes each `memoize` out as plain code. A memo keeps its inputs and its answers, and is forgotten whenever
// the stage changes something that it has read.
#include "plan/kept_memos.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

using ir::Sharing;
using ir::Type;

// Somewhere to keep a value: a word that all lanes share, or a variable.
struct Cell {
    ir::MemoId word;
    Reg variable;
    ir::RegInfo holds;

    void get_as(ir::Builder& b, Reg result) const {
        b.add(variable.exists() ? Inst{.op = Op::read, .results = {result}, .args = {variable}}
                                : Inst{.op = Op::recall, .results = {result}, .memo = word});
    }
    Reg get(ir::Builder& b) const {
        const Reg result = b.fresh(holds.type, holds.table);
        get_as(b, result);
        return result;
    }
    void set(ir::Builder& b, Reg value) const {
        variable.exists() ? b.assign(variable, value)
                          : b.add({.op = Op::remember, .args = {value}, .memo = word});
    }
};

struct Memo {
    Cell is_made;
    std::map<Reg, Cell> inputs;
    std::vector<Cell> answers;
    Resources reads;
    std::optional<KeptMemo> kept;
};

// Expands the memos of code that runs on one number of lanes, or for which memos have variables of their own.
class Expander {
public:
    Expander(Planning& planning, const Resources& written, bool is_parallel)
        : planning_(planning), program_(planning.program), written_(written), is_parallel_(is_parallel) {}

    // Gives the memos that all askers share, which writes elsewhere in the stage may make stale.
    std::vector<Memo> run(Block& code) {
        Block declarations;
        declarations_ = &declarations;
        expand_in(code);
        forget_at_writes(code, own_);
        code.insert(code.begin(), std::make_move_iterator(declarations.begin()),
                    std::make_move_iterator(declarations.end()));
        return std::move(shared_);
    }

    void forget_at_writes(Block& code, const std::vector<Memo>& memos) {
        if (memos.empty()) return;
        const auto writes = [](const Inst& inst) {
            return inst.has(Effect::writes_field | Effect::writes_members | Effect::writes_list);
        };
        replace_each(program_, code, writes, [&](Inst& write, ir::Builder& b) { surround(write, memos, b); });
    }

private:
    void expand_in(Block& block) {
        Block old = std::exchange(block, {});
        ir::Builder b(program_.regs, block);
        for (Inst& inst : old) {
            b.where = inst.where;
            if (inst.op == Op::memoize) {
                inst.sharing == Sharing::group ? expand_for_groups(inst, b) : expand(inst, b);
                continue;
            }
            expand_in(inst.body);
            expand_in(inst.otherwise);
            b.add(std::move(inst));
        }
    }

    Cell new_cell(Sharing sharing, ir::RegInfo holds) {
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

    Memo plan_memo(const Inst& inst) {
        Memo memo{.is_made = new_cell(inst.sharing, {.type = Type::boolean})};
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
        Memo memo = plan_memo(inst);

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
        std::ranges::move(Expander(planning_, written_, false).run(body), std::back_inserter(shared_));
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

    void surround(Inst& write, const std::vector<Memo>& memos, ir::Builder& b) {
        Effects effects;
        effects.add_own(program_, write);
        const bool is_on_an_agent = write.op == Op::store || write.op == Op::die || write.op == Op::spawn;
        std::vector<const Memo*> counts;
        std::vector<const Memo*> wheels;
        for (const Memo& memo : memos) {
            if (!overlap(effects.writes, memo.reads)) continue;
            if (is_on_an_agent && memo.kept && overlap(effects.writes, memo.kept->followed)) {
                (memo.kept->wheel.exists() ? wheels : counts).push_back(&memo);
            } else {
                memo.is_made.set(b, b.boolean(false));
            }
        }
        if (counts.empty() && wheels.empty()) return b.add(std::move(write));
        const auto is_of_the_ends = [&](const Memo* memo) { return memo->kept.value().table != write.table; };
        std::vector<const Memo*> end_counts;
        std::vector<const Memo*> end_wheels;
        std::ranges::copy_if(counts, std::back_inserter(end_counts), is_of_the_ends);
        std::ranges::copy_if(wheels, std::back_inserter(end_wheels), is_of_the_ends);
        std::erase_if(counts, is_of_the_ends);
        std::erase_if(wheels, is_of_the_ends);
        const ir::Regs ends = end_counts.empty() && end_wheels.empty() ? ir::Regs() : ends_of(write, b);
        for (const Reg end : ends) recount(end_counts, end, -1, b);

        const Op op = write.op;
        const Reg agent = op == Op::spawn ? write.result() : write.args[0];
        if (op != Op::spawn) recount(counts, agent, -1, b);
        b.add(std::move(write));
        if (op != Op::die) recount(counts, agent, 1, b);
        reweigh(wheels, agent, b);

        for (const Reg end : ends) {
            recount(end_counts, end, 1, b);
            b.branch(b.op(Op::less_equal, {b.integer(0), end}), [&] { reweigh(end_wheels, end, b); });
        }
    }

    // A link that is made or removed changes the pets at its ends. Some of these columns may hold nobody.
    ir::Regs ends_of(const Inst& write, ir::Builder& b) const {
        const ir::LinkColumns& columns = program_[write.table].link;
        ir::Regs ends;
        for (int end = 0; end < 2; ++end) {
            for (const ir::TableId breed : columns.breeds[end]) {
                const ir::FieldId column = columns.column(end, breed);
                const Inst load{.op = Op::load, .args = write.args, .table = write.table, .field = column};
                const auto given = std::ranges::find(write.fields, column) - write.fields.begin();
                ends.push_back(write.op == Op::spawn ? write.args[1 + given]
                                                     : b.add(load, Type::integer, breed));
            }
        }
        return ends;
    }

    // The pass is made with the inputs that the memo has kept.
    void write_pass(const Memo& memo, KeptMemo kept, Reg agent, ir::Builder& b,
                    const std::function<void(ir::Builder&, Reg)>& add) {
        Renaming inputs;
        for (const auto& [key, cell] : memo.inputs) inputs[key] = cell.get(b);
        rename(kept.loop, inputs);
        kept.write_pass(program_, b, agent, add);
    }

    void recount(const std::vector<const Memo*>& memos, Reg agent, double change, ir::Builder& b) {
        for (const Memo* memo : memos) {
            const std::optional<KeptMemo>& kept = memo->kept;
            if (!kept || kept->table != program_[agent].table) continue;
            const auto correct = [&](ir::Builder& inside, Reg) {
                const Cell& total = memo->answers.front();
                total.set(inside, inside.op(Op::add, {total.get(inside), inside.number(change)}));
            };
            b.branch(memo->is_made.get(b), [&] { write_pass(*memo, kept.value(), agent, b, correct); });
        }
    }

    // No other memo can hold a spin of the wheel, since each spin has a draw of its own.
    void reweigh(const std::vector<const Memo*>& memos, Reg agent, ir::Builder& b) {
        for (const Memo* memo : memos) {
            const std::optional<KeptMemo>& if_kept = memo->kept;
            if (!if_kept || if_kept->table != program_[agent].table) continue;
            const KeptMemo& kept = *if_kept;
            b.branch(memo->is_made.get(b), [&] {
                const Reg weight = b.op(Op::declare, {b.number(0)});
                write_pass(*memo, kept, agent, b,
                           [&](ir::Builder& inside, Reg found) { inside.assign(weight, found); });
                b.add({.op = Op::reweigh,
                       .args = {agent, b.op(Op::read, {weight})},
                       .table = kept.table,
                       .list = kept.wheel});
            });
        }
    }

    Planning& planning_;
    ir::Program& program_;
    const Resources& written_;  // by the stage
    bool is_parallel_;
    Block* declarations_ = nullptr;
    std::vector<Memo> shared_;
    std::vector<Memo> own_;
};

}  // namespace

void expand_memos(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) {
        if (!ir::contains_op(stage.body, Op::memoize)) return;
        const Resources written = effects_of(planning.program, stage).writes;
        Expander expander(planning, written, planning.plan.stages[stage.stage].is_parallel());
        std::vector<Memo> shared = stage.op == Op::serial ? expander.run(stage.body) : std::vector<Memo>();
        for (Inst& part : stage.body) {
            if (!part.has(Effect::runs_agents)) continue;
            std::ranges::move(Expander(planning, written, part.kernel.exists()).run(part.body),
                              std::back_inserter(shared));
        }
        expander.forget_at_writes(stage.body, shared);
    });
}

}  // namespace shoal::plan
