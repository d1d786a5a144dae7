#include "plan/memo_upkeep.hpp"

#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// A count or a wheel that a write corrects.
struct Correction {
    const ExpandedMemo& memo;
    const KeptMemo& kept;
};

using Corrections = std::vector<Correction>;

class MemoUpkeep {
public:
    MemoUpkeep(ir::Program& program, ir::Builder& builder) : program_(program), b_(builder) {}

    void surround(Inst& write, const std::vector<ExpandedMemo>& memos) {
        Effects effects;
        effects.add_own(program_, write);
        const bool is_on_an_agent = write.op == Op::store || write.op == Op::die || write.op == Op::spawn;
        Corrections for_the_agent;
        Corrections for_its_ends;  // if it is a link
        for (const ExpandedMemo& memo : memos) {
            if (!overlap(effects.writes, memo.reads)) continue;
            const std::optional<KeptMemo>& kept = memo.kept;
            if (is_on_an_agent && kept && overlap(effects.writes, kept->followed)) {
                (kept->table == write.table ? for_the_agent : for_its_ends).push_back({memo, *kept});
            } else {
                memo.is_made.set(b_, b_.boolean(false));
            }
        }
        if (for_the_agent.empty() && for_its_ends.empty()) return b_.add(std::move(write));
        correct_around(write, for_the_agent, for_its_ends);
    }

private:
    // Each agent that changes is taken out of the counts before the write, and put back after it.
    void correct_around(Inst& write, const Corrections& for_the_agent, const Corrections& for_its_ends) {
        const Op op = write.op;
        const Reg agent = op == Op::spawn ? write.result() : write.args[0];
        const ir::Regs ends = for_its_ends.empty() ? ir::Regs() : ends_of(write);
        for (const Reg end : ends) recount(for_its_ends, end, -1);
        if (op != Op::spawn) recount(for_the_agent, agent, -1);
        b_.add(std::move(write));
        if (op != Op::die) recount(for_the_agent, agent, 1);
        reweigh(for_the_agent, agent);
        for (const Reg end : ends) {
            recount(for_its_ends, end, 1);
            b_.branch(b_.op(Op::less_equal, {b_.integer(0), end}), [&] { reweigh(for_its_ends, end); });
        }
    }

    // A link that is made or removed changes the pets at its ends. Some of these columns may hold nobody.
    ir::Regs ends_of(const Inst& write) {
        const ir::LinkColumns& columns = program_[write.table].link;
        ir::Regs ends;
        for (int end = 0; end < 2; ++end) {
            for (const ir::TableId breed : columns.breeds[end]) {
                const ir::FieldId column = columns.column(end, breed);
                const Inst load{.op = Op::load, .args = write.args, .table = write.table, .field = column};
                const auto given = std::ranges::find(write.fields, column) - write.fields.begin();
                ends.push_back(write.op == Op::spawn ? write.args[1 + given]
                                                     : b_.add(load, ir::Type::integer, breed));
            }
        }
        return ends;
    }

    // The pass is made with the inputs that the memo has kept.
    void write_pass(const Correction& correction, Reg agent,
                    const std::function<void(ir::Builder&, Reg)>& add) {
        Renaming inputs;
        for (const auto& [key, cell] : correction.memo.inputs) inputs[key] = cell.get(b_);
        KeptMemo kept = correction.kept;
        rename(kept.loop, inputs);
        kept.write_pass(program_, b_, agent, add);
    }

    void recount(const Corrections& corrections, Reg agent, double change) {
        for (const Correction& each : corrections) {
            if (each.kept.wheel.exists() || each.kept.table != program_[agent].table) continue;
            const auto correct = [&](ir::Builder& inside, Reg) {
                const MemoCell& total = each.memo.answers.front();
                total.set(inside, inside.op(Op::add, {total.get(inside), inside.number(change)}));
            };
            b_.branch(each.memo.is_made.get(b_), [&] { write_pass(each, agent, correct); });
        }
    }

    // No other memo can hold a spin of the wheel, since each spin has a draw of its own.
    void reweigh(const Corrections& corrections, Reg agent) {
        for (const Correction& each : corrections) {
            if (!each.kept.wheel.exists() || each.kept.table != program_[agent].table) continue;
            b_.branch(each.memo.is_made.get(b_), [&] {
                const Reg weight = b_.op(Op::declare, {b_.number(0)});
                write_pass(each, agent,
                           [&](ir::Builder& inside, Reg found) { inside.assign(weight, found); });
                b_.add({.op = Op::reweigh,
                        .args = {agent, b_.op(Op::read, {weight})},
                        .table = each.kept.table,
                        .list = each.kept.wheel});
            });
        }
    }

    ir::Program& program_;
    ir::Builder& b_;
};

}  // namespace

void MemoCell::get_as(ir::Builder& b, Reg result) const {
    if (variable.exists()) return b.add({.op = Op::read, .results = {result}, .args = {variable}});
    b.add({.op = Op::recall, .results = {result}, .memo = word});
}

Reg MemoCell::get(ir::Builder& b) const {
    const Reg result = b.fresh(holds.type, holds.table);
    get_as(b, result);
    return result;
}

void MemoCell::set(ir::Builder& b, Reg value) const {
    if (variable.exists()) return b.assign(variable, value);
    b.add({.op = Op::remember, .args = {value}, .memo = word});
}

void keep_up_memos(ir::Program& program, Block& code, const std::vector<ExpandedMemo>& memos) {
    if (memos.empty()) return;
    const auto writes = [](const Inst& inst) {
        return inst.has(Effect::writes_field | Effect::writes_members | Effect::writes_list);
    };
    replace_each(program, code, writes,
                 [&](Inst& write, ir::Builder& b) { MemoUpkeep(program, b).surround(write, memos); });
}

}  // namespace shoal::plan
