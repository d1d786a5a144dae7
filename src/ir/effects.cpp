#include "ir/effects.hpp"

namespace shoal::ir {

using enum Effect;

namespace {

std::set<Reg> used_from_outside(const Program& program, const Inst& inst, bool with_blamed) {
    std::set<Reg> used;
    std::set<Reg> defined;
    walk(inst, [&](const Inst& inner) {
        for (std::size_t n = 0; n < inner.args.size(); ++n) {
            if (with_blamed || inner.op != Op::check || n != 1) used.insert(inner.args[n]);
        }
        defined.insert(inner.results.begin(), inner.results.end());
    });
    std::erase_if(used, [&](Reg reg) { return defined.contains(reg) || program[reg].constant; });
    return used;
}

}  // namespace

Resources world_reads_of(const Program& program, const Inst& inst) {
    Resources reads;
    if (inst.has(reads_field)) reads.insert(inst.field);
    if (inst.has(reads_walls) && program.world.wall.exists()) reads.insert(program.world.wall);
    const auto note = [&](TableId id) {
        const Table& table = program[id];
        if (inst.has(reads_members) && table.is_dynamic()) reads.insert(id);
        if (!inst.has(reads_positions) || !table.is_mobile()) return;
        for (int a = 0; a < program.dimensions(); ++a) reads.insert(table.position.plus(a));
    };
    // A reference to a pet that has died equals nobody.
    if (inst.op == Op::find_matches && program[inst.field].target.exists()) note(program[inst.field].target);
    if (inst.table.exists()) note(inst.table);
    if (inst.links.exists()) note(inst.links);
    for (const TableId table : inst.tables) note(table);
    return reads;
}

void Effects::add_own(const Program& program, const Inst& inst) {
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
    may_fail |= inst.has(Effect::may_fail);
}

void Effects::add(const Program& program, const Inst& inst) {
    walk(inst, [&](const Inst& inner) { add_own(program, inner); });
}

Effects effects_of(const Program& program, const Inst& inst) {
    Effects effects;
    effects.add(program, inst);
    return effects;
}

bool overlap(const Resources& a, const Resources& b) {
    return std::ranges::any_of(a, [&](const Resource& resource) { return b.contains(resource); });
}

std::set<Reg> free_regs(const Program& program, const Inst& inst) {
    return used_from_outside(program, inst, /*with_blamed=*/true);
}

std::set<Reg> inputs_of(const Program& program, const Inst& inst) {
    return used_from_outside(program, inst, /*with_blamed=*/false);
}

}  // namespace shoal::ir
