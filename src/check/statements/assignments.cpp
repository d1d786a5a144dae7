#include "check/statements/assignments.hpp"

#include <fmt/format.h>

namespace shoal::check {

// A statement may assign several targets. All the values are worked out before any is stored.
void Assignments::lower(const Statement& statement) {
    const std::string& sign = statement.name.text;
    std::vector<std::pair<Target, Value>> changes;
    for (std::size_t n = 0; n < statement.args.size(); n += 2) {
        const Target target = targets_.lower(statement.args[n]);
        if (sign != ":=" && target.type.kind != Kind::number && target.type.kind != Kind::vector) {
            diagnostics_.refuse(statement.name.where,
                                fmt::format("`{}` is for numbers and vectors, but `{}` is {}", sign,
                                            target.name, types_.describe(target.type)),
                                "write `:=`");
        }
        const std::string role =
            fmt::format("{}`{}`", target.places.empty() ? "" : "an element of ", target.name);
        Value value = operands_.stored(statement.args[n + 1], target.type, role);
        if (value.list && statement.args.size() > 2) value = lists_.copy(value);
        changes.emplace_back(target, value);
    }
    for (auto& change : changes) {
        const Target& target = change.first;
        Value& value = change.second;
        if (sign == "-=") {
            for (Reg& part : value.parts) part = b_.op(Op::negate, {part});
        }
        if (target.local) {
            write_local(*target.local, target, sign != ":=", value);
        } else {
            for_owner(target, [&](const Agent& agent) { write(agent, target, sign != ":=", value); });
        }
    }
}

void Assignments::for_owner(const Target& target, const Visit& body) {
    if (const std::optional<Agent>& agent = target.agent) return body(*agent);
    const std::string message = fmt::format("there is no `{}` to change: this is nobody", target.name);
    references_.for_agent(references_.require_someone(target.reference, message), body);
}

Member Assignments::member_of(const Agent& agent, const Target& target) const {
    return target.member ? *target.member : symbols_.member_of(agent.table, target.name, target.where);
}

void Assignments::write_local(const Value& local, const Target& target, bool adds, const Value& value) {
    if (local.list) return list_writes_.write(local, target, adds, value);
    for (std::size_t n = 0; n < value.parts.size(); ++n) {
        const Reg variable = local.parts[target.axis == none ? n : target.axis];
        b_.assign(variable, adds ? b_.add(b_.read(variable), value.parts[n]) : value.parts[n]);
    }
}

void Assignments::refuse_unless_own(const Agent& agent, const Target& target, bool adds) const {
    if (!scope_->is_simultaneous() || scope_->is_own(agent)) return;
    stages_.refuse_if_staged(target.where, fmt::format("changing this `{}`", target.name));
    if (adds) return;
    diagnostics_.refuse(
        target.where,
        fmt::format("in `step together:` several agents could set this `{}` at once, so only `+=` and "
                    "`-=` can change it",
                    target.name),
        "use a plain `step:` for this block, where they act one at a time");
}

void Assignments::write(const Agent& agent, const Target& target, bool adds, Value value) {
    using Role = Member::Role;
    const Member member = member_of(agent, target);
    if (!has(std::array{Role::plain, Role::position, Role::heading}, member.role) || !member.field.exists()) {
        diagnostics_.refuse(target.where, fmt::format("`{}` can be read, but not changed", member.name),
                            member.role == Role::direction ? "set `heading` instead" : "");
    }
    // The field may have another type in each table that a reference can be to.
    const bool is_element = !target.places.empty();
    if (is_element &&
        (!member.type.item || std::max<std::size_t>(member.type.sizes.size(), 1) != target.places.size()))
        diagnostics_.refuse(target.where, fmt::format("`{}` has another shape in `{}`", member.name,
                                                      program_[agent.table].name));
    const Type& type = is_element ? *member.type.item : member.type;
    if (target.axis == none) {
        value = operands_.convert(value, type, target.where, fmt::format("`{}`", member.name));
        value = references_.living(value);
    } else if (type.kind != Kind::vector) {
        diagnostics_.refuse(
            target.where, fmt::format("`{}` is no vector in `{}`", member.name, program_[agent.table].name));
    }

    refuse_unless_own(agent, target, adds);
    if (member.type.kind == Kind::list)
        return list_writes_.write(agents_.read(agent, member, target.where), target, adds, value);
    const FieldId first = member.field.plus(target.axis == none ? 0 : target.axis);

    // A new link's additions wait to see whether it is made, even those to its maker.
    const bool waits_for_link = adds && !agent.unborn && agents_.is_in_new_link();
    if ((scope_->is_simultaneous() && !scope_->is_own(agent)) || waits_for_link)
        return defer_addition(agent, member, first, value.parts);
    if (adds) {
        for (int i = 0; i < std::ssize(value.parts); ++i)
            value.parts[i] = b_.add(agents_.load(agent, first.plus(i)), value.parts[i]);
    }
    store(agent, member, target.axis, value.parts);
}

void Assignments::store(const Agent& agent, const Member& member, int axis, const Regs& parts) {
    if (member.role == Member::Role::heading) return movement_.set_heading(agent, parts.front());
    if (member.role == Member::Role::position) {
        const int only_axis = axis == none ? member.axis : axis;
        if (only_axis == none) return movement_.set_position(agent, parts);
        Regs point = agents_.position_of(agent);
        point[only_axis] = parts.front();
        return movement_.set_position(agent, point, only_axis);
    }
    const FieldId first = member.field.plus(axis == none ? 0 : axis);
    for (int i = 0; i < std::ssize(parts); ++i) agents_.store_checked(agent, first.plus(i), parts[i]);
}

void Assignments::defer_addition(const Agent& agent, const Member& member, FieldId first,
                                 const Regs& amounts) {
    const Reg adder = agents_.id_of(scope_->owner);
    const bool moves_it = member.role != Member::Role::plain;
    for (int i = 0; i < std::ssize(amounts); ++i) {
        const FieldId field = first.plus(i);
        const Reg is_valid = moves_it ? b_.is_finite(amounts[i]) : b_.equal(amounts[i], amounts[i]);
        faults_.require(is_valid, fmt::format("{{}} cannot be added to `{}`", program_[field].name),
                        amounts[i]);
        program_.fields[field].written = true;
        b_.emit({.op = Op::defer_add,
                 .args = {adder, agent.slot, amounts[i]},
                 .table = agent.table,
                 .field = field,
                 .deferral = ir::DeferralId(program_.deferrals++),
                 .for_new_link = agents_.is_in_new_link()});
        if (moves_it) movement_.note_deferred_move(agent.table);
    }
}

}  // namespace shoal::check
