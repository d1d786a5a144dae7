#include "plan/memos.hpp"

namespace shoal::plan {

void wrap_in_memo(ir::Program& program, Block& block, Stretch stretch, ir::Sharing sharing,
                  const Renaming& known) {
    const auto begin = block.begin() + static_cast<std::ptrdiff_t>(stretch.first);
    const auto end = begin + static_cast<std::ptrdiff_t>(stretch.count);
    Inst query{.op = Op::scope, .body = {std::make_move_iterator(begin), std::make_move_iterator(end)}};
    const Effects effects = effects_of(program, query);

    Block before;
    Block after;
    Inst memo{.op = Op::memoize, .sharing = sharing, .where = query.body.front().where};
    ir::Builder builder(program.regs, memo.body);
    builder.where = memo.where;
    const auto answer = [&](Reg value) {
        memo.args.push_back(value);
        return memo.results.emplace_back(builder.fresh(program[value].type, program[value].table));
    };

    Renaming copies;
    for (const Reg variable : free_regs(program, query)) {
        if (!effects.reads.contains(variable) && !effects.writes.contains(variable)) continue;
        Reg value = known.contains(variable) ? known.at(variable) : Reg();
        if (!value.exists()) builder.in_block(before, [&] { value = builder.op(Op::read, {variable}); });
        copies[variable] = builder.add({.op = Op::declare, .args = {value}}, program[variable].type,
                                       program[variable].table);
    }
    rename(query.body, copies);

    Renaming answers;
    for (const Inst& inst : query.body) {
        if (inst.is_loop() || inst.op == Op::declare) continue;
        for (const Reg result : inst.results) answers[result] = answer(result);
    }
    builder.add(std::move(query.body));
    for (const auto& [variable, copy] : copies) {
        if (!effects.writes.contains(variable)) continue;
        const Reg value = answer(builder.op(Op::read, {copy}));
        builder.in_block(after, [&] { builder.assign(variable, value); });
    }

    if (!answers.empty()) std::for_each(end, block.end(), [&](Inst& later) { rename(later, answers); });
    before.push_back(std::move(memo));
    std::ranges::move(after, std::back_inserter(before));
    block.insert(block.erase(begin, end), std::make_move_iterator(before.begin()),
                 std::make_move_iterator(before.end()));
}

}  // namespace shoal::plan
