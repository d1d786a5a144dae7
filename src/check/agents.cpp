// Agents, their fields, and references to them.
#include "check/checker.hpp"

namespace shoal::check {

const Agent& Checker::current_agent(Location where, std::string_view what) {
    if (context_.self) return *context_.self;
    refuse(where,
           fmt::format("{} needs a current agent, and there is none here",
                       context_.in_prelude() ? "`" + context_.builtin + "`" : std::string(what)),
           "use it inside a block such as `birds:`, or in a query's `where` or `report`");
}

const Agent& Checker::current_pet(Location where, std::string_view what) {
    if (context_.self && context_.self->is_pet()) return *context_.self;
    refuse(where,
           fmt::format("{} is for pets, but {}",
                       context_.in_prelude() ? "`" + context_.builtin + "`" : std::string(what),
                       describe(context_.self)),
           "use it inside a breed's block, such as `birds:`");
}

std::optional<Agent> Checker::agent_named(const Expr& expr) {
    if (expr.is_name("self")) return current_agent(expr.where, "`self`");
    if (expr.is_name("patch")) {
        need_patches(expr.where, "`patch`");
        return Agent{ir::patch_table, patch_under(current_agent(expr.where, "`patch`"))};
    }
    if (!expr.is_name("mine")) return std::nullopt;
    if (context_.mine) return context_.mine;
    refuse(expr.where, "`mine` is the agent just outside a query or an inner block, and there is none here",
           context_.self ? "the current agent's own fields need no prefix" : "");
}

Value Checker::reference_to(const Agent& agent, Location where) {
    if (agent.unborn) {
        refuse(where, "in `step together:` a newborn has no `id` or `self` until the block ends",
               "use `step:` for this block");
    }
    return {.type = {Kind::reference, {agent.table}}, .parts = {agent.slot}, .certain = true};
}

Value Checker::living(Value reference) {
    for (std::size_t i = 0; reference.type.kind == Kind::reference && i < reference.parts.size(); ++i) {
        const TableId table = reference.type.tables[i];
        Reg& slot = reference.parts[i];
        if (!program_[table].is_dynamic() || program_[slot].constant) continue;
        slot = b_.add_with_result(
            {.op = Op::living, .args = {slot}, .table = table, .snapshot = context_.is_simultaneous()},
            ir::Type::integer, table);
    }
    return reference;
}

Reg Checker::is_someone(const Value& reference) {
    Reg found = b_.boolean(false);
    for (const Reg slot : reference.parts) found = b_.either(found, b_.is_someone(slot));
    return found;
}

Value Checker::someone(const Value& reference, const std::string& message) {
    if (reference.parts.empty()) refuse(b_.where, message);
    // A pet that was killed since can still be the current agent, but not outside every block.
    if (reference.certain && !b_.at_top()) return reference;
    Value alive = living(reference);
    check_that(is_someone(alive), message, {}, "test the reference first, as in `where prey:`");
    return alive;
}

void Checker::for_agent(const Value& reference, const Visit& visit) {
    if (reference.parts.size() == 1) return visit({reference.type.tables[0], reference.reg()});
    for (std::size_t i = 0; i < reference.parts.size(); ++i) {
        b_.branch(b_.is_someone(reference.parts[i]),
                  [&] { visit({reference.type.tables[i], reference.parts[i]}); });
    }
}

Reg Checker::load(const Agent& agent, FieldId field) {
    if (agent.unborn) return b_.read(agent.unborn->at(field));
    const bool sees_own_stores = context_.timing == Timing::together && is_own(agent);
    const ir::Field about = program_.fields[field];
    Inst inst{.op = Op::load,
              .args = {agent.slot},
              .table = agent.table,
              .field = field,
              .snapshot = context_.is_simultaneous() && !sees_own_stores};
    return b_.add_with_result(std::move(inst), about.type, about.target);
}

Reg Checker::id_of(const Agent& agent) {
    return agent.is_pet() ? load(agent, program_[agent.table].id) : agent.slot;
}

Value Checker::read(const Agent& agent, const Member& member, Location where) {
    switch (member.role) {
        case Member::Role::id:
            reference_to(agent, where);
            return number_value(b_.op(Op::to_number, {id_of(agent)}));
        case Member::Role::position: {
            const Regs position = position_of(agent);
            return member.axis == none ? vector_value(position) : number_value(position[member.axis]);
        }
        case Member::Role::direction:
            return call_prelude("core-direction", {number_value(load(agent, program_[agent.table].heading))});
        default: {
            Value value = zero_of(member.type);
            for (int part = 0; part < std::ssize(value.parts); ++part)
                value.parts[part] = load(agent, member.field.plus(part));
            return value;
        }
    }
}

const Member& Checker::member_of(TableId table, const std::string& name, Location where) {
    if (const Member* member = find_member(table, name)) return *member;
    std::vector<std::string> known;
    for (const Member& member : members_[table]) known.push_back(member.name);
    std::string hint = suggest_or_list(name, known);
    if (has(known, "p" + name)) hint = fmt::format("a patch's place is `p{}`", name);
    refuse(where, fmt::format("`{}` have no field `{}`", program_[table].name, name), hint);
}

Value Checker::read_through(const Value& reference, const std::string& name, Location where) {
    const Value owner = someone(reference, fmt::format("there is no `{}` to read: this is nobody", name));
    const std::function<Value(std::size_t)> from = [&](std::size_t i) {
        const auto here = [&] {
            const TableId table = owner.type.tables[i];
            return read({table, owner.parts[i]}, member_of(table, name, where), where);
        };
        if (i + 1 == owner.parts.size()) return here();
        return choose(b_.is_someone(owner.parts[i]), here, [&] { return from(i + 1); }, where);
    };
    return from(0);
}

Value Checker::motion_of(const Agent& agent) {
    const FieldId velocity = program_[agent.table].velocity;
    if (!velocity.exists()) return read(agent, member_of(agent.table, "direction", b_.where), b_.where);
    return read(agent, {.type = {Kind::vector}, .field = velocity}, b_.where);
}

// The site comes first and the agents last, so that all but the last round is the same for every asker.
Reg Checker::draw_key(Reg attempt) {
    if (context_.params_only)
        refuse(b_.where, "only params can be used here, and no random numbers", "set it in `setup:` instead");
    Reg key = b_.op(Op::mix, {b_.input(ir::Input::root_key, ir::Type::integer), b_.integer(draw_sites_++)});
    if (attempt.exists()) key = b_.op(Op::mix, {key, attempt});
    for (const Reg step : context_.path) key = b_.op(Op::mix, {key, step});
    return key;
}

Reg Checker::draw() {
    return b_.op(Op::fraction, {draw_key()});
}

void Checker::check_that(Reg holds, const std::string& message, Reg value, const std::string& hint) {
    if (b_.is(holds, true)) return;
    const Agent agent = context_.acting.value_or(Agent{{}, b_.integer(ir::nobody)});
    b_.add({.op = Op::check,
            .args = {holds, agent.slot, value.exists() ? value : b_.number(0)},
            .fault = program_.faults.add({message, hint})});
}

}  // namespace shoal::check
