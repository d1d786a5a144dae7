#include "plan/sources.hpp"

namespace shoal::plan {

using ir::Inst;
using ir::Op;
using ir::Reg;

Sources::Sources(const ir::Block& code) {
    ir::walk_all(code, [&](const Inst& inst) { add(inst); });
}

void Sources::add(const Inst& inst) {
    for (const Reg result : inst.results) sources_[result] = &inst;
}

const Inst* Sources::of(Reg reg) const {
    const auto found = sources_.find(reg);
    return found == sources_.end() ? nullptr : found->second;
}

const Inst* Sources::of(Reg reg, Op op) const {
    const Inst* source = of(reg);
    return source != nullptr && source->op == op ? source : nullptr;
}

Reg Sources::left_out_by(Reg condition, const Inst& loop) const {
    const Inst* differs = of(condition, Op::invert);
    const Inst* same = differs != nullptr ? of(differs->args[0], Op::equal) : nullptr;
    if (same == nullptr || same->args[0] != loop.result()) return {};
    const Reg other = same->args[1];
    return other == loop.result() || sources_.contains(other) ? Reg() : other;
}

Reg Sources::write(Reg value, Renaming& known, ir::Builder& builder) const {
    if (const auto found = known.find(value); found != known.end()) return found->second;
    const Inst* source = of(value);
    if (source == nullptr) return value;
    Inst copy = *source;
    for (Reg& arg : copy.args) arg = write(arg, known, builder);
    for (Reg& result : copy.results) {
        const Reg fresh = builder.fresh_like(result);
        known[result] = fresh;
        result = fresh;
    }
    builder.add(std::move(copy));
    return known.at(value);
}

}  // namespace shoal::plan
