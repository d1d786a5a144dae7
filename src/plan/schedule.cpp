// Agents that take turns may run all at once when no turn can see another's changes.
#include <fmt/format.h>

#include "plan/effects.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Inst;
using ir::Op;
using ir::Over;

bool is_on_self(const Inst& inst, const Inst& part) {
    const bool names_an_agent = inst.op == Op::load || inst.op == Op::store || inst.op == Op::die;
    return names_an_agent && inst.table == part.table && inst.args[0] == part.result();
}

std::string shared_field(const ir::Program& program, int index) {
    const ir::Field& field = program.fields[index];
    const char* whose = field.table == ir::memory_table  ? "the memory"
                        : field.table == ir::patch_table ? "a patch's"
                                                         : "another pet's";
    return fmt::format("{} `{}`", whose, field.name);
}

std::optional<std::string> objection_to(const ir::Program& program, const Inst& inst, const Inst& part,
                                        const Resources& written) {
    if (is_on_self(inst, part)) return std::nullopt;
    if (inst.op == Op::spawn || inst.op == Op::reserve)
        return "makes pets, whose ids follow the order of turns";
    if (inst.op == Op::die) return "kills another pet";
    if (inst.op == Op::store) return "changes " + shared_field(program, inst.field);
    Effects effects;
    effects.add_own(program, inst);
    for (const Resource& read : effects.reads) {
        if (!written.contains(read)) continue;
        if (read.kind == Resource::Kind::members)
            return fmt::format("looks at {}, which die in this block", program.tables[read.index].name);
        if (read.kind == Resource::Kind::field)
            return fmt::format("reads {}, which this block changes", shared_field(program, read.index));
    }
    return std::nullopt;
}

double work_of(const ir::Block& block) {
    constexpr auto passes_over = std::to_array<double>({20, 1000, 20, 8, 10});  // by Over
    double work = 0;
    for (const Inst& inst : block) {
        const double passes = inst.op == Op::each ? passes_over[static_cast<int>(inst.source)] : 1;
        work += ir::cost_of(inst.op) + passes * work_of(inst.body) + work_of(inst.otherwise);
    }
    return work;
}

void note_needs(const ir::Program& program, const Inst& inst, Stage& stage) {
    if (inst.op == Op::closest && inst.field != ir::none) stage.search_marks.insert(inst.field);
    if (inst.table < ir::first_breed) return;
    if (inst.op == Op::closest && inst.field == ir::none) stage.searched_whole.insert(inst.table);
    if (inst.is_each(Over::box)) stage.box_grids.insert(inst.index);
    if (inst.op == Op::closest) stage.search_grids.insert(inst.grid);
    if ((inst.op == Op::each || inst.op == Op::member) && inst.source == Over::table)
        stage.scanned.insert(inst.table);
    if (inst.op == Op::die) stage.mortal.insert(inst.table);
    const int axis = inst.field - program.tables[inst.table].position;
    const bool pushes = inst.op == Op::defer && axis >= 0 && axis < program.dimensions();
    if (inst.op == Op::moved || inst.op == Op::spawn || inst.op == Op::die || pushes)
        stage.moved.insert(inst.table);
}

void add_kernels(ir::Program& program, Inst& ask, Stage& stage) {
    // What a kernel reads of others is as it was, and these are the fields that it reads so.
    Effects of_others;
    for (Inst& part : ask.body) {
        ir::walk_all(part.body, [&](Inst& inst) {
            if (!inst.frozen && is_on_self(inst, part)) return;
            inst.frozen = false;
            of_others.add_own(program, inst);
            inst.frozen = true;
        });
    }
    for (Inst& part : ask.body) {
        Kernel& kernel =
            stage.kernels.emplace_back(Kernel{.part = &part, .is_narrow = narrow(program, part)});
        kernel.work = std::max(work_of(part.body), 4.0) / (kernel.is_narrow ? 16 : 1);
        ir::walk_all(part.body, [&](const Inst& inst) {
            if (inst.op == Op::die) kernel.stored.insert(program.tables[part.table].dead);
            if (inst.op == Op::store) kernel.stored.insert(inst.field);
            if (inst.op == Op::patch_under && part.table >= ir::first_breed) stage.roaming.insert(part.table);
            if (inst.op == Op::store && of_others.reads.contains({Resource::Kind::field, inst.field}))
                kernel.buffered.insert(inst.field);
            kernel.is_stencil |=
                inst.is_each(Over::ways) && part.table == ir::patch_table && inst.args[0] == part.result();
        });
    }

    for (const Inst& part : ask.otherwise) {
        Kernel& kernel = stage.preparations.emplace_back(Kernel{.part = &part, .work = work_of(part.body)});
        for (const Inst& inst : part.body) {
            if (inst.op == Op::store) kernel.stored.insert(inst.field);
        }
    }

    // Askers that lie together share their candidates, so they are sorted even by another breed's grid.
    std::vector<int> grids(stage.box_grids.begin(), stage.box_grids.end());
    grids.insert(grids.end(), stage.search_grids.begin(), stage.search_grids.end());
    for (const int grid : grids) stage.sorted_by.emplace(program.grids[grid].table, grid);
    for (const Inst& part : ask.body) {
        if (part.table >= ir::first_breed && !stage.box_grids.empty())
            stage.sorted_by.emplace(part.table, grids.front());
    }
}

}  // namespace

std::optional<Obstacle> find_obstacle(const ir::Program& program, const Inst& ask) {
    if (ask.mode != ir::Mode::in_turn) return std::nullopt;
    const Resources written = effects_of(program, ask).writes;
    std::optional<Obstacle> obstacle;
    for (const Inst& part : ask.body) {
        ir::walk_all(part.body, [&](const Inst& inst) {
            if (obstacle) return;
            if (const auto reason = objection_to(program, inst, part, written))
                obstacle = {inst.where, *reason};
        });
    }
    return obstacle;
}

Stage schedule(ir::Program& program, Inst& inst) {
    Stage stage{.inst = &inst};
    ir::walk_all(inst.body, [&](const Inst& inner) { note_needs(program, inner, stage); });
    if (inst.op == Op::region) return stage;
    stage.obstacle = find_obstacle(program, inst);
    if (!stage.obstacle) add_kernels(program, inst, stage);
    return stage;
}

}  // namespace shoal::plan
