#include "check/agents/agents.hpp"

#include <fmt/format.h>

namespace shoal::check {

Agent Agents::current(Location where, std::string_view what) const {
    if (const std::optional<Agent>& self = scope_->self) return *self;
    diagnostics_.refuse(
        where, fmt::format("{} needs a current agent, and there is none here", diagnostics_.subject(what)),
        "use it inside a block such as `birds:`, or in a query's `where` or `report`");
}

Agent Agents::current_pet(Location where, std::string_view what) const {
    if (const std::optional<Agent> pet = find_current_pet()) return *pet;
    diagnostics_.refuse(
        where,
        fmt::format("{} is for pets, but {}", diagnostics_.subject(what), types_.describe_current_agent()),
        "use it inside a breed's block, such as `birds:`");
}

std::optional<Agent> Agents::find_current_pet() const {
    const std::optional<Agent>& self = scope_->self;
    return self && program_[self->table].is_breed() ? self : std::nullopt;
}

bool Agents::is_in_new_link() const {
    const std::optional<Agent>& self = scope_->self;
    return self && self->unborn && program_[self->table].is_links();
}

std::optional<Agent> Agents::named_by(const Expr& expr) {
    if (expr.is_name("self")) return current(expr.where, "`self`");
    if (expr.is_name("patch")) {
        symbols_.need_patches(expr.where, "`patch`");
        return Agent{ir::patch_table, patch_under(current(expr.where, "`patch`"))};
    }
    if (!expr.is_name("mine")) return std::nullopt;
    if (scope_->mine) return scope_->mine;
    diagnostics_.refuse(expr.where,
                        "`mine` is the agent just outside a query or an inner block, and there is none here",
                        scope_->self ? "the current agent's own fields need no prefix" : "");
}

void Agents::refuse_if_unborn(const Agent& agent, Location where) const {
    if (!agent.unborn) return;
    const char* what = program_[agent.table].is_links() ? "a new link" : "a newborn";
    diagnostics_.refuse(
        where, fmt::format("in `step together:` {} has no `id` or `self` until the block ends", what),
        "use `step:` for this block");
}

Value Agents::reference_to(const Agent& agent, Location where) const {
    refuse_if_unborn(agent, where);
    return {.type = {Kind::reference, {agent.table}}, .parts = {agent.slot}, .is_certain = true};
}

Value Agents::read(const Agent& agent, const Member& member, Location where) {
    switch (member.role) {
        case Member::Role::id:
            refuse_if_unborn(agent, where);
            return number_value(b_.op(Op::to_number, {id_of(agent)}));
        case Member::Role::position: {
            const Regs position = position_of(agent);
            return member.axis == none ? vector_value(position) : number_value(position[member.axis]);
        }
        case Member::Role::direction: {
            const Reg heading = load(agent, program_[agent.table].heading);
            return expression_lowering_.call_prelude("core-direction", {number_value(heading)});
        }
        case Member::Role::link_end:
            return end_of(agent, member.field == program_[agent.table].link.ends[0] ? 0 : 1);
        case Member::Role::other_end: return other_end(agent, where);
        case Member::Role::link_length: {
            const Regs from = position_of(end_of(agent, 0));
            const Regs to = position_of(end_of(agent, 1));
            return number_value(geometry_.length_of(geometry_.offset(from, to)));
        }
        default: {
            if (member.type.kind == Kind::list) {
                const Storage storage = agent.unborn ? Storage{.list = agent.unborn->lists.at(member.field)}
                                                     : Storage{agent, member.field};
                return list_value(member.type, {.storage = storage, .changed_as = member.name});
            }
            Value value = conversions_.zero_of(member.type);
            for (int part = 0; part < std::ssize(value.parts); ++part)
                value.parts[part] = load(agent, member.field.plus(part));
            return value;
        }
    }
}

Value Agents::read(const Agent& agent, const std::string& name, Location where) {
    return read(agent, symbols_.member_of(agent.table, name, where), where);
}

// A link goes with either of its pets, so its ends are never nobody.
Value Agents::end_of(const Agent& link, int end) {
    const ir::LinkColumns columns = program_[link.table].link;
    Value pet{.type = {Kind::reference, columns.breeds[end]}, .is_certain = true};
    for (const TableId breed : columns.breeds[end])
        pet.parts.push_back(load(link, columns.column(end, breed)));
    return pet;
}

Value Agents::other_end(const Agent& link, Location where) {
    const Agent* pet = link.outer.get();
    if (const std::optional<Agent>& self = scope_->self; pet == nullptr && self) pet = &*self;
    while (pet != nullptr && !program_[pet->table].is_breed()) pet = pet->outer.get();
    if (pet == nullptr || (pet->unborn && !link.is_link_of_outer)) {
        diagnostics_.refuse(where,
                            "`other-end` is the end that is not the pet who asks, and no pet asks here",
                            "write `end1` or `end2`");
    }

    const std::array ends{end_of(link, 0), end_of(link, 1)};
    std::array is_at{b_.boolean(false), b_.boolean(false)};
    for (int end = 0; end < 2 && !pet->unborn; ++end) {
        const std::vector<TableId>& breeds = ends[end].type.tables;
        if (const auto found = std::ranges::find(breeds, pet->table); found != breeds.end())
            is_at[end] = b_.equal(ends[end].parts[found - breeds.begin()], pet->slot);
    }
    if (!link.is_link_of_outer) {
        faults_.require(b_.either(is_at[0], is_at[1]),
                        "`other-end` has no meaning, since the pet who asks is no end of this link", {},
                        "write `end1` or `end2`");
    }
    if (program_[link.table].link.is_bipartite()) return ends[has(ends[1].type.tables, pet->table) ? 0 : 1];
    Value other = ends[0];
    for (std::size_t n = 0; n < other.parts.size(); ++n)
        other.parts[n] = b_.select(is_at[0], ends[1].parts[n], ends[0].parts[n]);
    return other;
}

Regs Agents::position_of(const Value& end) {
    Regs position;
    for (std::size_t n = 0; n < end.parts.size(); ++n) {
        const Regs own = position_of(Agent{end.type.tables[n], end.parts[n]});
        if (n == 0) position = own;
        for (std::size_t a = 0; n > 0 && a < own.size(); ++a)
            position[a] = b_.select(b_.is_someone(end.parts[n]), own[a], position[a]);
    }
    return position;
}

Reg Agents::load(const Agent& agent, FieldId field) {
    if (agent.unborn) return b_.read(agent.unborn->variables.at(field));
    Inst inst{.op = Op::load,
              .args = {agent.slot},
              .table = agent.table,
              .field = field,
              .snapshot = scope_->reads_snapshot_of(agent)};
    return b_.emit_value(std::move(inst), program_[field].type, program_[field].target);
}

Reg Agents::id_of(const Agent& agent) {
    const FieldId id = program_[agent.table].id;
    return id.exists() ? load(agent, id) : agent.slot;
}

Regs Agents::position_of(const Agent& agent) {
    const ir::Table& table = program_[agent.table];
    if (table.is_patches()) return geometry_.centre_of_patch(agent.slot);
    if (table.is_links()) {
        diagnostics_.refuse(b_.where, diagnostics_.subject("this") + " needs a position, and a link has none",
                            "use `link-length`, or an end, as in `end1.position`");
    }
    const FieldId first = table.is_zones() ? table.zone.centre : table.position;
    Regs position;
    for (int a = 0; a < program_.dimensions(); ++a) position.push_back(load(agent, first.plus(a)));
    return position;
}

Reg Agents::patch_under(const Agent& agent) {
    return program_[agent.table].is_patches() ? agent.slot : geometry_.patch_under(position_of(agent));
}

Value Agents::motion_of(const Agent& agent) {
    const FieldId velocity = program_[agent.table].velocity;
    if (!velocity.exists()) return read(agent, "direction", b_.where);
    return read(agent, Member{.type = {Kind::vector}, .field = velocity}, b_.where);
}

void Agents::store(const Agent& agent, FieldId field, Reg value) {
    program_.fields[field].written = true;
    if (agent.unborn) return b_.assign(agent.unborn->variables.at(field), value);
    b_.emit({.op = Op::store, .args = {agent.slot, value}, .table = agent.table, .field = field});
}

void Agents::store_checked(const Agent& agent, FieldId field, Reg value) {
    require_storable(field, value);
    store(agent, field, value);
}

void Agents::require_storable(FieldId field, Reg value) {
    if (b_.info(value).type != ir::Type::number || program_[field].is_variable) return;
    faults_.require(b_.equal(value, value),
                    fmt::format("`{}` would become NaN (not a number)", program_[field].name), {},
                    "this comes from 0 / 0, the root of a negative number, or the mean of an empty set");
}

}  // namespace shoal::check
