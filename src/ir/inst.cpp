#include "ir/inst.hpp"

namespace shoal::ir {

bool Inst::only_reads() const {
    using enum Effect;
    const auto changes = writes_variable | writes_list | writes_cursor | writes_field | writes_members;
    const auto control = may_fail | leaves_scope | leaves_loop | nests | loops | runs_agents | starts_stage;
    return !has(changes | side_effect | control);
}

std::strong_ordering compare_heads(const Inst& a, const Inst& b) {
    if (a.op != b.op) return a.op <=> b.op;
    if (a.args != b.args) return a.args <=> b.args;
#define ATTRIBUTE(name, type) \
    if (a.name != b.name) return a.name <=> b.name;
#include "ir/attributes.def"
#undef ATTRIBUTE
    return std::strong_ordering::equal;
}

bool contains_op(const Block& block, Op op) {
    return contains(block, [&](const Inst& inst) { return inst.op == op; });
}

bool contains_effect(const Block& block, EnumSet<Effect> any_of) {
    return contains(block, [&](const Inst& inst) { return inst.has(any_of); });
}

std::size_t count_instructions(const Block& block) {
    std::size_t count = 0;
    walk_all(block, [&](const Inst&) { ++count; });
    return count;
}

}  // namespace shoal::ir
