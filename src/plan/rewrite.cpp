#include "plan/rewrite.hpp"

#include <set>

namespace shoal::plan {

using ir::Block;
using ir::Inst;

void rename(Inst& inst, const Renaming& renaming) {
    ir::walk(inst, [&](Inst& inner) {
        for (ir::Reg& arg : inner.args) {
            if (const auto found = renaming.find(arg); found != renaming.end()) arg = found->second;
        }
    });
}

void rename(Block& block, const Renaming& renaming) {
    for (Inst& inst : block) rename(inst, renaming);
}

Inst clone(ir::Program& program, Inst inst) {
    Renaming renaming;
    ir::walk(inst, [&](Inst& inner) {
        for (ir::Reg& result : inner.results) {
            const ir::Reg copy = program.regs.add(program[result]);
            renaming[std::exchange(result, copy)] = copy;
        }
    });
    rename(inst, renaming);
    return inst;
}

void replace_each(ir::Program& program, Block& block, const std::function<bool(const Inst&)>& test,
                  const std::function<void(Inst&, ir::Builder&)>& write) {
    for (Inst& inst : block) {
        replace_each(program, inst.body, test, write);
        replace_each(program, inst.otherwise, test, write);
    }
    if (std::ranges::none_of(block, test)) return;
    Block old = std::exchange(block, {});
    ir::Builder builder(program.regs, block);
    for (Inst& inst : old) {
        builder.where = inst.where;
        if (test(inst)) {
            write(inst, builder);
        } else {
            block.push_back(std::move(inst));
        }
    }
}

void replace_each(ir::Program& program, Block& block, ir::Op op,
                  const std::function<void(Inst&, ir::Builder&)>& write) {
    replace_each(program, block, [op](const Inst& inst) { return inst.op == op; }, write);
}

void remove_each(Block& block, const std::function<bool(const Inst&)>& test) {
    std::erase_if(block, test);
    for (Inst& inst : block) {
        remove_each(inst.body, test);
        remove_each(inst.otherwise, test);
    }
}

Block pass_for(ir::Program& program, const Inst& loop, ir::Reg agent) {
    Inst copy = clone(program, loop);
    rename(copy.body, {{copy.result(), agent}});
    return std::move(copy.body);
}

ir::Reg write_is_alive(ir::TableId table, ir::Reg agent, ir::Builder& builder, bool snapshot) {
    const Inst living{.op = ir::Op::living, .args = {agent}, .table = table, .snapshot = snapshot};
    const ir::Reg agent_or_nobody = builder.add(living, ir::Type::integer, table);
    return builder.op(ir::Op::less_equal, {builder.integer(0), agent_or_nobody});
}

ir::Regs write_centre(ir::Reg patch, ir::Builder& builder) {
    ir::Regs centre = {builder.fresh(ir::Type::number), builder.fresh(ir::Type::number)};
    builder.add({.op = ir::Op::centre, .results = centre, .args = {patch}});
    return centre;
}

bool has_break(std::span<const Inst> body) {
    bool found = false;
    for_each_break(body, [&](const Inst&) { found = true; });
    return found;
}

bool visits_a_whole_set(const ir::Program& program, const Inst& inst) {
    return inst.op == ir::Op::for_table || (inst.op == ir::Op::for_list && program[inst.list].is_long);
}

bool writes_a_list(const ir::Effects& effects, ir::ListId except) {
    return std::ranges::any_of(effects.writes, [&](const ir::Resource& written) {
        return std::holds_alternative<ir::ListId>(written) && written != ir::Resource(except);
    });
}

ir::Reg counter_of(const ir::Program& program, const Inst& loop) {
    std::set<ir::Reg> own;
    ir::Regs counters;
    bool does_more = false;
    ir::walk_all(loop.body, [&](const Inst& inst) {
        if (inst.op == ir::Op::declare) own.insert(inst.result());
        const bool has_variable = inst.has(ir::Effect::reads_variable | ir::Effect::writes_variable);
        if (has_variable && own.contains(inst.variable())) return;
        if (inst.op == ir::Op::accumulate && program[inst.args[1]].constant == ir::word_of(1))
            return counters.push_back(inst.variable());
        does_more |= has_variable || inst.list.exists() || inst.op == ir::Op::item ||
                     (!inst.only_reads() && inst.op != ir::Op::branch);
    });
    return counters.size() == 1 && !does_more ? counters.front() : ir::Reg();
}

bool loads_a_coordinate(const ir::Program& program, const Inst& inst) {
    return inst.op == ir::Op::load && program.is_coordinate(inst.field);
}

bool has_loop(const Block& block) {
    return ir::contains(block,
                        [](const Inst& inst) { return inst.is_loop() || inst.op == ir::Op::push_nearest; });
}

}  // namespace shoal::plan
