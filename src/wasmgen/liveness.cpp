#include "wasmgen/liveness.hpp"

namespace shoal::wasmgen {

using ir::Effect;
using ir::Inst;
using ir::Op;
using ir::Reg;

Liveness::Liveness(const lower::Function& function) : writers_(function.regs.size()) {
    survey(function.body, nullptr, 0);
    spread_needs();
    find_last_uses(function);
}

void Liveness::survey(const ir::Block& block, const Inst* holder, int depth) {
    for (const Inst& inst : block) {
        facts_[&inst] = {holder, depth, holder != nullptr && holder->unlikely && &block == &holder->body};
        for (const Reg result : inst.results) writers_[result].push_back(&inst);
        if (inst.op == Op::assign || inst.op == Op::accumulate) writers_[inst.variable()].push_back(&inst);

        // WebAssembly cannot prefetch.
        const bool has_effect = inst.has(Effect::side_effect | Effect::may_fail | Effect::leaves_scope);
        if (has_effect && inst.op != Op::prefetch) need(&inst);
        survey(inst.body, &inst, depth + 1);
        survey(inst.otherwise, &inst, depth + 1);
    }
}

void Liveness::need(const Inst* inst) {
    if (inst != nullptr && !std::exchange(facts_.at(inst).is_needed, true)) newly_needed_.push_back(inst);
}

void Liveness::spread_needs() {
    while (!newly_needed_.empty()) {
        const Inst& inst = *newly_needed_.back();
        newly_needed_.pop_back();
        need(facts_.at(&inst).holder);
        for (const Reg arg : inst.args) {
            // A change needs its variable to exist. The other changes are needed by whatever reads it.
            if (inst.has(Effect::writes_variable) && arg == inst.variable()) continue;
            for (const Inst* writer : writers_[arg]) need(writer);
        }
        for (const Inst& inner : inst.body) {
            if (inner.op == Op::loop_while) need(&inner);
        }
    }
}

// A register lasts to the end of the last instruction of its own block that holds a use, and so through any
// loop.
void Liveness::find_last_uses(const lower::Function& function) {
    ir::IdVector<Reg, const Inst*> last_users(function.regs.size());
    ir::walk_all(function.body, [&](const Inst& inst) {
        if (!is_needed(inst)) return;
        for (const Reg result : inst.results) last_users[result] = &inst;
        for (const Reg arg : inst.args) {
            if (writers_[arg].empty()) continue;
            Facts& source = facts_.at(writers_[arg].front());
            const Inst* user = &inst;
            bool is_seldom = false;
            while (facts_.at(user).depth > source.depth) {
                is_seldom = is_seldom || facts_.at(user).is_seldom;
                user = facts_.at(user).holder;
                if (user->is_loop() && !is_seldom) source.feeds_a_loop = true;
            }
            last_users[arg] = user;
        }
    });
    for (const Reg reg : last_users.ids()) {
        if (last_users[reg] != nullptr) facts_.at(last_users[reg]).ends.push_back(reg);
    }
}

}  // namespace shoal::wasmgen
