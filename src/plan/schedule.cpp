// Makes a record for each stage: which indexes it needs, and a kernel for each part if nothing forbids that.
#include "ir/builder.hpp"
#include "plan/obstacle.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

void note_needs(const ir::Program& program, const Inst& inst, Stage& stage) {
    const bool in_kernel = stage.is_parallel();
    if (inst.op == Op::end_line) stage.shows = in_kernel;
    if (inst.op == Op::push_nearest && inst.mark.exists()) stage.marked_trees.insert(inst.mark);

    // A kernel never asks who is dead. What visits all of a table can afford to remove them.
    if (inst.has(Effect::runs_agents) && program[inst.table].is_dynamic()) stage.buried.insert(inst.table);
    const bool needs_match_index = inst.op == Op::find_matches && inst.field != program[inst.table].id;
    if (needs_match_index) stage.matched.insert(inst.field);
    if (inst.adjacency.exists()) stage.adjacencies.insert(inst.adjacency);
    stage.adjacencies.insert(inst.adjacencies.begin(), inst.adjacencies.end());
    const bool meets_no_dead = inst.op == Op::population || inst.adjacency.exists();
    if ((in_kernel && !meets_no_dead) || needs_match_index) {
        for (const Resource& read : world_reads_of(program, inst)) {
            if (const auto* table = std::get_if<ir::TableId>(&read)) stage.buried.insert(*table);
        }
    }

    if (!inst.table.exists() || !program[inst.table].is_dynamic()) return;
    switch (inst.op) {
        case Op::for_nearby: stage.radius_grids.insert(inst.grid); break;
        case Op::push_nearest:
            if (!in_kernel) stage.searched_for_nearest.insert(inst.table);
            if (in_kernel) stage.nearest_grids.insert(inst.grid);
            if (in_kernel && !inst.mark.exists()) stage.trees.insert(inst.table);
            break;
        case Op::push_voronoi:
            if (in_kernel) stage.nearest_grids.insert(inst.grid);
            if (in_kernel) stage.diagrams.insert(inst.table);
            break;
        case Op::table_member:
            if (!in_kernel) stage.picked.insert(inst.table);
            [[fallthrough]];
        case Op::for_table: stage.scanned.insert(inst.table); break;
        case Op::find_matches:
            if (!needs_match_index) stage.scanned.insert(inst.table);
            break;
        case Op::die: stage.dying.insert(inst.table); break;
        default: break;
    }
    const bool pushes = inst.op == Op::defer_add && program.is_coordinate(inst.field);
    if (inst.op == Op::moved || inst.has(Effect::writes_members) || pushes) stage.moved.insert(inst.table);
}

// In a kernel, all but an agent's own fields are read as they were. Returns what is read so.
Resources read_from_snapshot(const ir::Program& program, Inst& ask) {
    Resources reads;
    for (Inst& part : ir::parts_of(ask)) {
        ir::walk_all(part.body, [&](Inst& inst) {
            using enum Effect;
            if (!inst.has(reads_field | reads_members | reads_positions | reads_walls)) return;
            inst.snapshot |= !is_on_self(inst, part);
            if (inst.snapshot) reads.merge(world_reads_of(program, inst));
        });
    }
    return reads;
}

// A kernel runs for every slot, so it tests the mark itself.
void test_mark(ir::Program& program, Inst& part) {
    Block body = std::exchange(part.body, {});
    ir::Builder builder(program.regs, part.body);
    builder.where = part.where;
    const Inst load{
        .op = Op::load, .args = {part.result()}, .table = part.table, .field = part.mark, .snapshot = true};
    builder.branch(builder.add(load, ir::Type::boolean), [&] { builder.add(std::move(body)); });
}

Kernel kernel_for(const ir::Program& program, const Inst& part, const Resources& snapshot_reads) {
    Kernel kernel{.table = part.table};
    ir::walk_all(part.body, [&](const Inst& inst) {
        if (inst.op == Op::die) kernel.stored.insert(program[part.table].dead);
        if (!inst.has(Effect::writes_field)) return;
        const bool is_buffered = part.op == Op::part && snapshot_reads.contains(inst.field);
        if (inst.op == Op::set_item && !is_buffered) return;  // the list stays where it is
        for (int n = 0; n < (inst.op == Op::store ? 1 : ir::item_columns); ++n) {
            kernel.stored.insert(inst.field.plus(n));
            if (is_buffered) kernel.buffered.insert(inst.field.plus(n));
        }
    });
    return kernel;
}

// Askers that lie together share their candidates, so they are sorted even by another breed's grid.
void choose_sorting(const ir::Program& program, const Inst& ask, Stage& stage) {
    for (const auto* grids : {&stage.radius_grids, &stage.nearest_grids}) {
        for (const ir::GridId grid : *grids) stage.sorted_by.emplace(program[grid].table, grid);
    }
    for (const Inst& part : ir::parts_of(ask)) {
        if (!program[part.table].is_mobile()) continue;
        if (!stage.radius_grids.empty()) stage.sorted_by.emplace(part.table, *stage.radius_grids.begin());
        if (ir::contains_op(part.body, Op::patch_under)) stage.uses_patches.insert(part.table);
    }
}

void add_kernels(Plan& plan, Inst& ask, Stage& stage) {
    const Resources snapshot_reads = read_from_snapshot(plan.program, ask);
    for (Inst& part : ask.body) {
        if (part.mark.exists()) test_mark(plan.program, part);
        part.kernel = plan.kernels.add(kernel_for(plan.program, part, snapshot_reads));
        (part.op == Op::part ? stage.kernels : stage.preparations).push_back(part.kernel);
    }
}

}  // namespace

void schedule(Planning& planning) {
    planning.for_each_stage([&](Inst& inst) {
        Stage stage;
        if (inst.op == Op::ask) stage.obstacle = find_obstacle(planning.program, inst);
        if (inst.op != Op::serial && !stage.obstacle) {
            add_kernels(planning.plan, inst, stage);
            if (inst.mode == ir::Mode::in_turn)
                planning.record(inst.where, "no turn can see another's changes, so all run at once");
        }
        ir::walk_all(inst.body, [&](const Inst& inner) { note_needs(planning.program, inner, stage); });
        if (inst.op == Op::ask && stage.is_parallel()) choose_sorting(planning.program, inst, stage);
        inst.stage = planning.plan.stages.add(std::move(stage));
    });
}

}  // namespace shoal::plan
