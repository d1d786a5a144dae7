#include "plan/effects.hpp"

#include <algorithm>

namespace shoal::plan {

using ir::Inst;
using ir::Op;
using Kind = Resource::Kind;

void Effects::add_own(const ir::Program& program, const Inst& inst) {
    const auto look = [&](int table, bool at_positions) {
        if (inst.frozen || table < ir::first_breed) return;
        reads.insert({Kind::members, table});
        for (int a = 0; at_positions && a < program.dimensions(); ++a)
            reads.insert({Kind::field, program.tables[table].position + a});
    };
    changes_world |= ir::nature_of(inst.op) == ir::Nature::writes || inst.op == Op::leave ||
                     inst.op == Op::ask || inst.op == Op::region;
    switch (inst.op) {
        case Op::declare: writes.insert({Kind::variable, inst.result().index}); break;
        case Op::assign:
        case Op::accumulate: writes.insert({Kind::variable, inst.args[0].index}); break;
        case Op::read: reads.insert({Kind::variable, inst.args[0].index}); break;
        case Op::closest: look(inst.table, true); [[fallthrough]];
        case Op::clear:
        case Op::push:
        case Op::keep:
        case Op::shuffle: writes.insert({Kind::list, inst.index}); break;
        case Op::clusters:
            for (const int table : inst.ids) look(table, true);
            [[fallthrough]];
        case Op::median: reads.insert({Kind::list, inst.index}); break;
        case Op::load:
            if (!inst.frozen) reads.insert({Kind::field, inst.field});
            break;
        case Op::living:
        case Op::population:
        case Op::size:
        case Op::member:
        case Op::each:
            if (inst.source == ir::Over::list) reads.insert({Kind::list, inst.index});
            look(inst.table, inst.source == ir::Over::box);
            for (const int table : inst.ids) look(table, false);
            break;
        case Op::store:
        case Op::diffuse: writes.insert({Kind::field, inst.field}); break;
        case Op::spawn:
        case Op::die: writes.insert({Kind::members, inst.table}); break;
        case Op::check: can_fail = true; break;
        default: break;
    }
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
    std::erase_if(used, [&](ir::Reg reg) { return defined.contains(reg) || program.info(reg).constant; });
    return used;
}

void rename(Inst& inst, const Renaming& renaming) {
    ir::walk(inst, [&](Inst& inner) {
        for (ir::Reg& arg : inner.args) {
            if (const auto found = renaming.find(arg); found != renaming.end()) arg = found->second;
        }
    });
}

bool has_loop(const ir::Block& block) {
    return ir::contains(block,
                        [](const Inst& inst) { return inst.op == Op::each || inst.op == Op::closest; });
}

}  // namespace shoal::plan
