#include "plan/kept_memos.hpp"

#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// The loop of a memo that declares a variable as zero, runs the loop over a whole set, and reads the
// variable.
bool is_one_loop(const ir::Program& program, const Inst& memo) {
    const Block& body = memo.body;
    if (memo.args.size() != 1 || body.size() != 3 || body[0].op != Op::declare || body[2].op != Op::read)
        return false;
    const bool is_whole_set =
        body[1].op == Op::for_table || (body[1].op == Op::for_list && body[1].mark.exists());
    return is_whole_set && program[body[0].args[0]].constant == ir::Word{0} &&
           body[2].result() == memo.args[0];
}

// Whether the memo clears a list, weighs the agents of a table, and makes the wheel.
bool is_one_wheel(const ir::Program& program, const Inst& memo) {
    const Block& body = memo.body;
    if (body.size() != 3 || body[1].op != Op::for_table || body[2].op != Op::make_wheel) return false;
    const Effects effects = effects_of(program, body[1]);
    return effects.writes == Resources{body[2].list} && !effects.may_fail && !effects.is_observable &&
           !ir::contains_op(body[1].body, Op::memoize);
}

}  // namespace

std::optional<KeptMemo> as_kept(const ir::Program& program, const Inst& memo) {
    const bool is_count =
        is_one_loop(program, memo) && counter_of(program, memo.body[1]) == memo.body[0].result();
    if (!is_count && !is_one_wheel(program, memo)) return std::nullopt;
    const Inst& loop = memo.body[1];
    KeptMemo kept{loop, program[loop.result()].table, memo.body[2].list};
    kept.followed.insert(kept.table);
    Resources others;
    ir::walk_all(loop.body, [&](const Inst& inst) {
        const bool is_of_candidate =
            (inst.op == Op::load || inst.op == Op::link_run || inst.op == Op::link_at) &&
            inst.args[0] == loop.result();
        (is_of_candidate ? kept.followed : others).merge(world_reads_of(program, inst));
    });
    std::erase_if(kept.followed, [&](const Resource& read) { return others.contains(read); });
    return kept;
}

void KeptMemo::write_pass(ir::Program& program, ir::Builder& builder, Reg agent,
                          const std::function<void(ir::Builder&, Reg)>& add) const {
    const Reg counter = counter_of(program, loop);
    Block pass = pass_for(program, loop, agent);
    const auto adds_the_agent = [&](const Inst& inst) {
        return wheel.exists() ? inst.op == Op::push : inst.op == Op::accumulate && inst.variable() == counter;
    };
    replace_each(program, pass, adds_the_agent,
                 [&](Inst& inst, ir::Builder& inside) { add(inside, inst.args[1]); });
    Reg is_member = write_is_alive(table, agent, builder);
    if (loop.mark.exists()) {
        const Inst marked{.op = Op::load, .args = {agent}, .table = table, .field = loop.mark};
        is_member = builder.op(Op::both, {is_member, builder.add(marked, ir::Type::boolean)});
    }
    builder.branch(is_member, [&] { builder.add(std::move(pass)); });
}

Block count_in_place_of_any(ir::Program& program, Inst& memo) {
    if (!is_one_loop(program, memo) || program[memo.args[0]].type != ir::Type::boolean) return {};
    const Reg found = memo.body[0].result();
    Block body;
    ir::Builder builder(program.regs, body);
    builder.where = memo.where;
    const Reg counter = builder.op(Op::declare, {builder.number(0)});
    Inst loop = memo.body[1];
    remove_each(loop.body, [](const Inst& inst) { return inst.op == Op::may_break; });
    ir::walk_all(loop.body, [&](Inst& inst) {
        if (inst.op != Op::assign || inst.variable() != found ||
            program[inst.args[1]].constant != ir::Word{1})
            return;
        inst = {.op = Op::accumulate, .args = {counter, builder.number(1)}, .where = inst.where};
    });
    if (counter_of(program, loop) != counter) return {};

    builder.add(std::move(loop));
    memo.args = {builder.op(Op::read, {counter})};
    const ir::Regs any = std::exchange(memo.results, {builder.fresh(ir::Type::number)});
    const Inst test{
        .op = Op::less, .results = any, .args = {builder.number(0), memo.result()}, .where = memo.where};
    memo.body = std::move(body);
    return {test};
}

}  // namespace shoal::plan
