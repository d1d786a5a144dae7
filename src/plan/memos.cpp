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

    Renaming copies;
    for (const Reg variable : free_regs(program, query)) {
        if (!effects.reads.contains(variable) && !effects.writes.contains(variable)) continue;
        Reg value = known.contains(variable) ? known.at(variable) : Reg();
        if (!value.exists()) builder.in_block(before, [&] { value = builder.op(Op::read, {variable}); });
        copies[variable] = builder.add({.op = Op::declare, .args = {value}}, program[variable].type,
                                       program[variable].table);
    }
    rename(query.body, copies);

    // The memo takes over the query's results, so nothing that uses them need change.
    Renaming inside;
    for (Inst& inst : query.body) {
        if (inst.is_loop() || inst.op == Op::declare) continue;
        for (Reg& result : inst.results) {
            const Reg outside = std::exchange(result, builder.fresh_like(result));
            inside[outside] = result;
            memo.args.push_back(result);
            memo.results.push_back(outside);
        }
    }
    rename(query.body, inside);
    builder.add(std::move(query.body));
    for (const auto& [variable, copy] : copies) {
        if (!effects.writes.contains(variable)) continue;
        memo.args.push_back(builder.op(Op::read, {copy}));
        const Reg value = memo.results.emplace_back(builder.fresh_like(copy));
        builder.in_block(after, [&] { builder.assign(variable, value); });
    }

    before.push_back(std::move(memo));
    std::ranges::move(after, std::back_inserter(before));
    block.insert(block.erase(begin, end), std::make_move_iterator(before.begin()),
                 std::make_move_iterator(before.end()));
}

}  // namespace shoal::plan
