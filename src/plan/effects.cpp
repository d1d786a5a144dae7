#include "plan/effects.hpp"

namespace shoal::plan {

using ir::Inst;
using enum ir::Effect;

Resources world_reads_of(const ir::Program& program, const Inst& inst) {
    Resources reads;
    if (inst.has(reads_field)) reads.insert(inst.field);
    const auto note = [&](ir::TableId id) {
        const ir::Table& table = program[id];
        if (inst.has(reads_members) && table.is_dynamic()) reads.insert(id);
        if (!inst.has(reads_positions) || !table.is_mobile()) return;
        for (int a = 0; a < program.dimensions(); ++a) reads.insert(table.position.plus(a));
    };
    if (inst.table.exists()) note(inst.table);
    for (const ir::TableId table : inst.tables) note(table);
    return reads;
}

void Effects::add_own(const ir::Program& program, const Inst& inst) {
    if (inst.is_pure()) return;
    if (!inst.snapshot) reads.merge(world_reads_of(program, inst));
    if (inst.has(reads_variable)) reads.insert(inst.variable());
    if (inst.has(reads_list)) reads.insert(inst.list);
    if (inst.among.exists()) reads.insert(inst.among);
    if (inst.has(reads_cursor)) reads.insert(inst.cursor);

    if (inst.has(writes_field)) writes.insert(inst.field);
    if (inst.has(writes_members)) writes.insert(inst.table);
    if (inst.has(writes_variable)) writes.insert(inst.variable());
    if (inst.has(writes_list)) writes.insert(inst.list);
    if (inst.has(writes_cursor)) writes.insert(inst.cursor);

    is_observable |= inst.has(writes_field | writes_members | side_effect | leaves_scope | starts_stage);
    may_fail |= inst.has(ir::Effect::may_fail);
}

void Effects::add(const ir::Program& program, const Inst& inst) {
    ir::walk(inst, [&](const Inst& inner) { add_own(program, inner); });
}

Effects effects_of(const ir::Program& program, const Inst& inst) {
    Effects effects;
    effects.add(program, inst);
    return effects;
}

bool overlap(const Resources& a, const Resources& b) {
    return std::ranges::any_of(a, [&](const Resource& resource) { return b.contains(resource); });
}

std::set<ir::Reg> free_regs(const ir::Program& program, const Inst& inst) {
    std::set<ir::Reg> used;
    std::set<ir::Reg> defined;
    ir::walk(inst, [&](const Inst& inner) {
        used.insert(inner.args.begin(), inner.args.end());
        defined.insert(inner.results.begin(), inner.results.end());
    });
    std::erase_if(used, [&](ir::Reg reg) { return defined.contains(reg) || program[reg].constant; });
    return used;
}

}  // namespace shoal::plan
