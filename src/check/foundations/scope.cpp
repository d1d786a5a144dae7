#include "check/foundations/scope.hpp"

namespace shoal::check {

const Value* Context::find_local(std::string_view name) const {
    for (const Local* local = locals.get(); local != nullptr; local = local->outer.get()) {
        if (local->name == name) return &local->value;
    }
    return nullptr;
}

void Scope::bind(const std::string& name, Value value) {
    context_.locals = std::make_shared<Local>(Local{name, std::move(value), context_.locals});
}

Scope::Guard Scope::enter_section(std::optional<ir::Section> section) {
    return {context_, {.section = section}};
}

Scope::Guard Scope::enter_top_level() {
    return enter_section(context_.section);
}

Scope::Guard Scope::enter_params_only() {
    return {context_, {.section = context_.section, .acting = context_.acting, .params_only = true}};
}

Scope::Guard Scope::enter_step(Timing timing) {
    Context inner = context_;
    inner.step_timing = timing;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_ask(Timing timing, const Agent& owner) {
    Context inner = context_;
    inner.timing = timing;
    inner.owner = owner;
    inner.acting = owner;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::with_timing(Timing timing) {
    Context inner = context_;
    inner.timing = timing;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::act_as(const Agent& agent) {
    Context inner = context_;
    inner.self = agent;
    inner.acting = agent;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_agent_block(const Agent& agent, const std::optional<Agent>& mine) {
    Context inner = context_;
    inner.self = agent;
    inner.mine = mine;
    if (!agent.unborn) inner.acting = agent;
    inner.in_query = false;
    inner.in_agent_block = true;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_query(const Agent& candidate, const Regs& origin) {
    Context inner = context_;
    inner.self = candidate;
    inner.mine = context_.self;
    if (!inner.acting) inner.acting = candidate;
    inner.in_query = true;
    inner.query_hides_locals = true;
    inner.origin = origin;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_imagined_query(const Agent& candidate, const Agent& asker, const Regs& origin) {
    return {
        context_,
        {.section = context_.section, .self = candidate, .mine = asker, .in_query = true, .origin = origin}};
}

Scope::Guard Scope::enter_routine() {
    Context inner = context_;
    inner.locals = nullptr;
    inner.query_hides_locals = false;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_monitor() {
    Context inner = context_;
    inner.self = std::nullopt;
    inner.mine = std::nullopt;
    inner.locals = nullptr;
    inner.in_query = false;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_builtin(const std::string& name, Location call) {
    if (context_.in_prelude()) return Guard(context_);
    Context inner = context_;
    inner.builtin = name;
    inner.builtin_call = call;
    return {context_, std::move(inner)};
}

}  // namespace shoal::check
