// Changing a field, with all that the topology and the kind of step have to say about it.
#include "check/checker.hpp"

namespace shoal::check {

void Checker::assign(const Statement& statement) {
    const std::string& sign = statement.name.text;
    std::vector<std::pair<Place, Value>> changes;
    for (std::size_t n = 0; n < statement.args.size(); n += 2) {
        const Place target = place(statement.args[n]);
        if (sign != ":=" && target.type.kind != Kind::number && target.type.kind != Kind::vector) {
            refuse(statement.name.where,
                   fmt::format("`{}` is for numbers and vectors, but `{}` is {}", sign, target.name,
                               describe(target.type)),
                   "write `:=`");
        }
        changes.emplace_back(target,
                             typed(statement.args[n + 1], target.type, fmt::format("`{}`", target.name)));
    }
    for (const std::pair<Place, Value>& change : changes) {
        const auto write_to = [&](const Agent& agent) { write(agent, change.first, sign, change.second); };
        if (const std::optional<Agent>& agent = change.first.agent) {
            write_to(*agent);
        } else {
            for_agent(someone(change.first.reference,
                              fmt::format("there is no `{}` to change: this is nobody", change.first.name)),
                      write_to);
        }
    }
}

Checker::Place Checker::place(const Expr& target) {
    Place found{.name = target.text, .where = target.where};
    if (target.kind == Expr::Kind::name) {
        const Global* global = find_global(target.text);
        if (find_local(target.text) != nullptr) {
            refuse(target.where, fmt::format("`{}` names a value, and never changes", target.text),
                   "what changes is a field, or goes under `memory:`");
        } else if (context_.self && find_member(context_.self->table, target.text) != nullptr) {
            found.agent = context_.self;
        } else if (global == nullptr) {
            if (!has(names_in_sight(), target.text)) unknown_name(target.text, target.where);
            explain_misplaced(target.text, target.where);
            refuse(target.where, fmt::format("`{}` cannot be changed", target.text),
                   "only fields and memory can");
        } else if (global->is == Global::Is::memory) {
            found.agent = Agent{ir::memory_table, b_.integer(0)};
        } else {
            refuse(target.where,
                   fmt::format("`{}` is {}, and the model cannot change it", target.text,
                               global->is == Global::Is::param ? "a param" : "not a field"),
                   "a value that the model changes goes under `memory:`");
        }
    } else if (target.kind != Expr::Kind::field) {
        refuse(target.where, "this cannot be assigned to", "only fields and memory can");
    } else if (found.agent = agent_named(target.args[0]); !found.agent) {
        ir::Block code = b_.nested([&] { found.reference = expression(target.args[0]); });
        if (found.reference.type.kind == Kind::vector) {
            Place whole = place(target.args[0]);
            whole.axis = axis_named(target);
            whole.type = {Kind::number};
            return whole;
        }
        if (found.reference.type.kind != Kind::reference || found.reference.parts.empty()) {
            refuse(target.where,
                   fmt::format("{} has no field `{}` to change", describe(found.reference.type), target.text),
                   found.reference.type.kind == Kind::set
                       ? "to change every member, use a block such as `birds:`"
                       : "");
        }
        b_.append(std::move(code));
    }
    found.type =
        member_of(found.agent ? found.agent->table : found.reference.type.tables[0], found.name, found.where)
            .type;
    return found;
}

bool Checker::is_own(const Agent& agent) const {
    return agent.unborn || (agent.table == context_.owner_table && agent.slot == context_.owner);
}

void Checker::write(const Agent& agent, const Place& place, const std::string& sign, Value value) {
    using Role = Member::Role;
    const Member& member = member_of(agent.table, place.name, place.where);
    if (member.role == Role::id || member.role == Role::direction || !member.field.exists()) {
        refuse(place.where, fmt::format("`{}` can be read, but not changed", member.name),
               member.role == Role::direction ? "set `heading` instead" : "");
    }
    if (place.axis == none)
        value = living(convert(value, member.type, place.where, fmt::format("`{}`", member.name)));
    const int first_part = std::max(place.axis, 0);
    if (sign == "-=") {
        for (Reg& part : value.parts) part = b_.op(Op::negate, {part});
    }
    if (context_.is_simultaneous() && !is_own(agent)) {
        refuse_if_staged(place.where, fmt::format("changing this `{}`", member.name));
        if (sign != ":=") return defer(agent, member, first_part, value.parts);
        refuse(place.where,
               fmt::format("in `step together:` several agents could set this `{}` at once, so only `+=` and "
                           "`-=` can change it",
                           member.name),
               "use a plain `step:` for this block, where they act one at a time");
    }
    for (int i = 0; sign != ":=" && i < std::ssize(value.parts); ++i) {
        value.parts[i] = b_.add(load(agent, member.field.plus(first_part + i)), value.parts[i]);
    }

    if (member.role == Role::heading) return set_heading(agent, value.reg());
    if (member.role == Role::position) {
        const int axis = std::max(member.axis, place.axis);
        Regs point = axis == none ? value.parts : position_of(agent);
        if (axis != none) point[axis] = value.reg();
        return context_.timing == Timing::staged ? stage_position(agent, point, axis)
                                                 : set_position(agent, point, axis);
    }
    for (int i = 0; i < std::ssize(value.parts); ++i)
        store_number(agent, member.field.plus(first_part + i), value.parts[i]);
}

void Checker::defer(const Agent& agent, const Member& member, int axis, const Regs& amounts) {
    const Reg adder = id_of({context_.owner_table, context_.owner});
    for (int i = 0; i < std::ssize(amounts); ++i) {
        const FieldId field = member.field.plus(axis + i);
        const bool is_plain = member.role == Member::Role::plain;
        check_that(is_plain ? b_.equal(amounts[i], amounts[i]) : b_.is_finite(amounts[i]),
                   fmt::format("{{}} cannot be added to `{}`", program_[field].name), amounts[i]);
        program_.fields[field].written = true;
        b_.add({.op = Op::defer_add,
                .args = {adder, agent.slot, amounts[i]},
                .table = agent.table,
                .field = field,
                .deferral = ir::DeferralId(program_.deferrals++)});
        if (!is_plain) unsettled_.emplace(agent.table, b_.where);
    }
}

void Checker::store(const Agent& agent, FieldId field, Reg value) {
    program_.fields[field].written = true;
    if (agent.unborn) return b_.assign(agent.unborn->at(field), value);
    b_.add({.op = Op::store, .args = {agent.slot, value}, .table = agent.table, .field = field});
}

void Checker::check_storable(FieldId field, Reg value) {
    if (program_[field].type != ir::Type::number) return;
    check_that(b_.equal(value, value),
               fmt::format("`{}` would become NaN (not a number)", program_[field].name), {},
               "this comes from 0 / 0, the root of a negative number, or the mean of an empty set");
}

void Checker::store_number(const Agent& agent, FieldId field, Reg value) {
    check_storable(field, value);
    store(agent, field, value);
}

void Checker::set_heading(const Agent& agent, Reg heading) {
    check_that(b_.is_finite(heading), "a heading must be finite, but this one would be {}", heading);
    store(agent, program_[agent.table].heading, within_a_turn(heading));
}

void Checker::check_finite(const Regs& point) {
    for (std::size_t a = 0; a < point.size(); ++a) {
        check_that(b_.is_finite(point[a]),
                   fmt::format("a position must be finite, but `{}` would be {{}}", "xyz"[a]), point[a],
                   "look for a division by zero, or the mean of an empty set");
    }
}

// The point, once the edges have had their say. Most points are inside, and cost only the test.
Regs Checker::confine(const Regs& point, const std::function<void(const Regs&)>& on_mirrored) {
    if (patch_centres_.contains(point)) return point;
    const Regs placed = b_.declare(point);
    b_.branch(b_.invert(is_inside(point, true)), [&] {
        const std::size_t axes = point.size();
        Inst place{.op = Op::apply_edges, .args = point};
        check_finite(point);
        for (std::size_t n = 0; n < 2 * axes; ++n)
            place.results.push_back(b_.fresh(n < axes ? ir::Type::number : ir::Type::boolean));
        b_.add(place);
        for (std::size_t a = 0; a < axes; ++a) b_.assign(placed[a], place.results[a]);
        if (on_mirrored) on_mirrored(Regs(place.results.begin() + std::ssize(point), place.results.end()));
    });
    return b_.read(placed);
}

void Checker::set_position(const Agent& agent, const Regs& point, int only_axis) {
    const Regs placed = confine(point, [&](const Regs& mirrored) { turn_back(agent, mirrored); });
    const auto& axes = program_.world.topology.axes;
    for (int a = 0; a < std::ssize(placed); ++a) {
        const bool moves_at_a_pole = a + 1 == only_axis && axes[only_axis].edge == Edge::offset_reflect;
        if (only_axis == none || a == only_axis || moves_at_a_pole)
            store(agent, program_[agent.table].position.plus(a), placed[a]);
    }
    if (!agent.unborn) b_.add({.op = Op::moved, .args = {agent.slot}, .table = agent.table});
}

// In `step staged:` the last write wins, so the edges wait until the section ends.
void Checker::stage_position(const Agent& pet, const Regs& point, int only_axis) {
    check_finite(point);
    for (int a = 0; a < std::ssize(point); ++a) {
        if (only_axis == none || a == only_axis) store(pet, program_[pet.table].position.plus(a), point[a]);
    }
    b_.assign(context_.has_moved, b_.boolean(true));
}

void Checker::turn_back(const Agent& agent, const Regs& mirrored) {
    const FieldId velocity = program_[agent.table].velocity;
    const FieldId heading_field = program_[agent.table].heading;
    std::optional<Reg> heading;
    for (int a = 0; a < std::ssize(mirrored); ++a) {
        const Edge edge = program_.world.topology.axes[a].edge;
        if (edge != Edge::bounce && edge != Edge::reflect && edge != Edge::offset_reflect) continue;
        if (edge == Edge::bounce && velocity.exists()) {
            const FieldId field = velocity.plus(a);
            b_.branch(mirrored[a], [&] { store(agent, field, b_.op(Op::negate, {load(agent, field)})); });
        }
        if (a == 2) continue;
        const Reg before = heading ? *heading : load(agent, heading_field);
        const bool mirrors_heading_zero = (a == 0) != program_.world.compass;
        heading =
            b_.select(mirrored[a], b_.subtract(b_.number(mirrors_heading_zero ? 180 : 360), before), before);
    }
    if (heading)
        b_.branch(b_.either(mirrored[0], mirrored[1]),
                  [&] { store(agent, heading_field, within_a_turn(*heading)); });
}

}  // namespace shoal::check
