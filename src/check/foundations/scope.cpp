#include "check/foundations/scope.hpp"

#include "check/foundations/set.hpp"

namespace shoal::check {

namespace {

const Local* find_in(const Local* local, std::string_view name) {
    while (local != nullptr && local->name != name) local = local->outer.get();
    return local;
}

Agent inside_of(const std::optional<Agent>& outer, Agent agent) {
    if (outer && !agent.outer) agent.outer = std::make_shared<Agent>(*outer);
    return agent;
}

}  // namespace

const Value* Context::find_local(std::string_view name) const {
    const Local* local = find_in(locals.get(), name);
    return local != nullptr ? &local->value : nullptr;
}

const Local* Context::find_variable(std::string_view name) const {
    const Local* local = find_in(locals.get(), name);
    return local != nullptr && local->variable ? local : nullptr;
}

void Scope::bind(const std::string& name, Value value, std::optional<Variable> variable) {
    context_.locals =
        std::make_shared<Local>(Local{name, std::move(value), std::move(variable), context_.locals});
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
    inner.self = inside_of(mine, agent);
    inner.mine = mine;
    if (!agent.unborn) inner.acting = agent;
    inner.in_query = false;
    inner.in_agent_block = true;
    if (inner.loop == Loop::present) inner.loop = Loop::outside_the_block;
    inner.exit = std::make_shared<Exit>(Exit{agent.scope});
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_query(const Agent& candidate, const Regs& origin) {
    Context inner = context_;
    inner.self = inside_of(context_.self, candidate);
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

Scope::Guard Scope::enter_other_agent(const Agent& agent) {
    Context inner = context_;
    inner.self = inside_of(context_.self, agent);
    inner.mine = context_.self;
    inner.in_query = false;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_each(const std::string& name, const Value& member) {
    Context inner = context_;
    for (const std::string& alias : {std::string(Each::current), name})
        inner.locals = std::make_shared<Local>(Local{.name = alias, .value = member, .outer = inner.locals});
    if (name == "offset" || name == "distance") inner.query_hides_locals = false;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_loop() {
    Context inner = context_;
    inner.loop = Loop::present;
    return {context_, std::move(inner)};
}

Scope::Guard Scope::with_exit(Exit exit) {
    Context inner = context_;
    inner.exit = std::make_shared<Exit>(std::move(exit));
    return {context_, std::move(inner)};
}

Scope::Guard Scope::enter_routine(bool is_def) {
    Context inner = context_;
    inner.in_def = is_def;
    inner.loop = Loop::absent;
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
