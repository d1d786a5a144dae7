// Pets that only set themselves up cannot tell in which order they are made. So a `create` makes all their
// rows first, and runs its block as a kernel. That makes every index stale, so it is only for setup.
#include "ir/builder.hpp"
#include "plan/obstacle.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

bool only_sets_itself_up(const ir::Program& program, const Inst& part) {
    const auto does_more = [&](const Inst& inst) {
        if (is_on_self(inst, part) || (inst.op == Op::moved && inst.args[0] == part.result())) return false;
        if (inst.op == Op::load || inst.op == Op::item || inst.op == Op::item_count)
            return inst.table == part.table;
        if (inst.op == Op::repeat || inst.op == Op::for_places) return false;
        if (inst.list.exists() && program[inst.list].items.exist()) return false;  // a local list of values
        using enum Effect;
        return inst.has(loops | writes_field | writes_members | reads_members | side_effect | writes_list) ||
               (inst.has(writes_variable) && program[inst.variable()].top_level);
    };
    return !ir::contains(part.body, does_more);
}

// The stage is some code that finds the origin, and then a loop that works out an id and spawns a pet.
Block made_parallel(Planning& planning, const Inst& stage) {
    ir::Program& program = planning.program;
    if (!stage.table.exists() || stage.body.empty() || stage.body.back().op != Op::repeat) return {};
    const Inst& loop = stage.body.back();
    const auto spawn = std::ranges::find(loop.body, Op::spawn, &Inst::op);
    if (spawn == loop.body.end()) return {};
    const auto gives_id = [&](const Inst& inst) {
        return inst.op == Op::add && inst.result() == spawn->args[0];
    };
    const auto numbering = std::find_if(loop.body.begin(), spawn, gives_id);
    if (numbering == spawn) return {};

    Inst part{.op = Op::part, .results = spawn->results, .table = stage.table, .where = stage.where};
    ir::Builder builder(program.regs, part.body);
    builder.where = stage.where;
    for (auto inst = loop.body.begin(); inst != spawn; ++inst) {
        if (inst != numbering) builder.add(*inst);
    }
    for (std::size_t n = 0; n < spawn->fields.size(); ++n) {
        const ir::Regs args = {part.result(), spawn->args[n + 1]};
        builder.add({.op = Op::store, .args = args, .table = stage.table, .field = spawn->fields[n]});
    }
    builder.add(Block(spawn + 1, loop.body.end()));
    if (!only_sets_itself_up(program, part)) return {};

    planning.record(stage.where, "the new pets only set themselves up, so all are made at once");
    Block code(stage.body.begin(), stage.body.end() - 1);
    code.push_back({.op = Op::ask_newborns,
                    .args = {numbering->args[0], stage.args[0]},
                    .table = stage.table,
                    .mode = ir::Mode::together,
                    .body = {std::move(part)},
                    .where = stage.where});
    return code;
}

}  // namespace

void create_at_once(Planning& planning) {
    if (planning.section() != ir::Section::setup) return;
    for (Inst& inst : std::exchange(planning.code, {})) {
        Block code = inst.op == Op::serial && inst.grids.empty() ? made_parallel(planning, inst) : Block();
        if (code.empty()) code.push_back(std::move(inst));
        std::ranges::move(code, std::back_inserter(planning.code));
    }
}

}  // namespace shoal::plan
